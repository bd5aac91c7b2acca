//! The variables that sheets suggest.

use querent_sheets::Arrangement;
use querent_vocabulary::{Declaration, DomainSpec};

use crate::support::{labels, suggestion, words};

fn suggest(texts: &[&str], arrangement: Option<Arrangement>) -> Result<Vec<Declaration>, String> {
    suggestion(texts, arrangement).map(|it| it.declarations)
}

#[test]
fn a_roster_has_its_days_first_whichever_way_round_it_is() {
    let expected = |side: &str| Declaration {
        axes: vec!["day".into(), side.into()],
        headings: vec![words("Mon Tue"), words("early late")],
        ..Declaration::new("cell", &[2, 2], labels("Ann Bo (blank)"))
    };
    let suggested = |text| suggest(&[text], None).unwrap();

    assert_eq!(suggested("Slot,Mon 3,Tue 4\nearly,Ann,Bo\nlate,Bo,\n"), [expected("slot")]);
    assert_eq!(suggested(",early,late\nMon,Ann,Bo\nTue,Bo,\n"), [expected("column")]);
}

#[test]
fn columns_give_arrays_and_scalars_but_no_notes() {
    let first = "week,x[0,0],x[0,1],team lead\nw1,1,-2,Ann\nw2,3,4,Bo\n";
    let second = "week,X[1,1],Team_Lead\nw3,3,Bo\n";
    let expected = [
        Declaration::new("x", &[2, 2], DomainSpec::Range(-2, 4)),
        Declaration::new("team_lead", &[], labels("Ann Bo")),
    ];
    assert_eq!(suggest(&[first, second], None).unwrap(), expected);
}

#[test]
fn a_domain_has_the_values_that_were_seen() {
    let text = "badge,first,second,room\n1041,Ann,bo,A\n30012,Bo,Cy,B\n1041,Bo,Cy,A\n";
    let declarations = suggest(&[text], None).unwrap();
    let domains: Vec<_> = declarations.into_iter().map(|declaration| declaration.domain).collect();

    let codes = DomainSpec::Values(vec![1041, 30012]);
    assert_eq!(domains, [codes, labels("Ann Bo Cy"), labels("Ann Bo Cy"), labels("A B")]);
}

#[test]
fn a_sheet_that_could_be_either_needs_its_arrangement() {
    let text = "who,a,b\nAnn,1,2\nBo,2,3\n";
    let arrays = |arrangement| suggest(&[text], arrangement).map(|all| all.len());

    assert!(arrays(None).unwrap_err().contains("`--grid` or `--rows`"));
    assert_eq!(arrays(Some(Arrangement::Grids)), Ok(1));
    assert_eq!(arrays(Some(Arrangement::Rows)), Ok(3));
}

#[test]
fn what_suggests_nothing_is_refused() {
    for (text, arrangement, cause) in [
        ("", Arrangement::Rows, "it holds no rows"),
        ("a,b\n", Arrangement::Rows, "it holds no solutions below its header"),
        ("a,x[one]\n1,2\n", Arrangement::Rows, "`x[one]` cannot name a variable"),
        ("a\nb\n", Arrangement::Grids, "it holds no grid"),
    ] {
        let refusal = suggest(&[text], Some(arrangement)).unwrap_err();
        assert!(refusal.starts_with(cause), "{refusal}");
    }
}
