//! Checking sheets with their own days and people.

use querent_model::Checking;

use crate::support::{Folder, breaks, ward};

#[test]
fn a_sheet_is_checked_on_its_own_days_and_with_its_own_people() {
    let folder = Folder::new();
    let sheet =
        folder.roster("a.csv", "2026-07-01", &["Ann EEEE-", "Bo N----", "Cy -NN--", "Jo ---NE"]);
    let inspection = ward("").check(&[sheet], &Checking::default()).unwrap().remove(0);
    let mut found = inspection.breaks;
    found.sort();
    assert_eq!(found.len(), 3, "{found:#?}");
    assert_eq!(found[0], "Ann works 4 days running, Wed 1 to Sat 4; the most is 3");
    assert_eq!(found[1], "Jo works E on Sun 5, the day after N");
    assert!(found[2].starts_with("On Sun 5, nobody works N"), "{found:#?}");
    assert_eq!(
        inspection.notes,
        ["Taken to have left: Di.", "Jo is new, and has the rules that hold for everyone."]
    );
}

#[test]
fn a_limit_for_another_period_is_checked_only_if_it_may_be_guessed() {
    let folder = Folder::new();
    let model = ward(r#""count(x[person, ..], 'N') <= 4 for person in ..""#);
    let sheet = folder.roster(
        "a.csv",
        "2026-07-01",
        &["Ann E-E-E-E", "Bo N-N-N--", "Cy -E-E-E-", "Di -N-N-NN"],
    );
    let inspection =
        model.check(std::slice::from_ref(&sheet), &Checking::default()).unwrap().remove(0);
    assert_eq!((inspection.breaks.len(), inspection.unchecked.len()), (0, 1));
    assert_eq!(breaks(&model, sheet, &Checking { guess: true, ..Checking::default() }).len(), 2);
}

#[test]
fn runs_and_successions_reach_back_into_the_roster_before() {
    let folder = Folder::new();
    let june =
        folder.roster("june.csv", "2026-06-26", &["Ann EEEE-", "Bo NN--N", "Cy ---NE", "Di --N--"]);
    let july = folder.roster("july.csv", "2026-07-01", &["Ann -EE", "Bo E--", "Cy NN-", "Di --N"]);
    assert!(breaks(&ward(""), july.clone(), &Checking::default()).is_empty());
    assert_eq!(
        breaks(&ward(""), july, &Checking { after: Some(june), ..Checking::default() }),
        [
            "Bo works E on Wed 1 Jul, the day after N",
            "Cy works 4 days running, Mon 29 Jun to Thu 2 Jul; the most is 3",
        ]
    );
}
