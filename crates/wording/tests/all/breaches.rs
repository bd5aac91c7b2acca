//! What is said of a sheet that breaks a rule, or misses a wish.

use itertools::Itertools;
use querent_rules::{Share, Wish};
use querent_vocabulary::{
    Assignment, Data, Declaration, DomainSpec, Ground, Network, Per, Quantity, Vocabulary, calendar,
};
use querent_wording::{breaches, quantity, sentences, share, uneven, unmet};

use crate::rosters::{PEOPLE, roster, transposed};

/// A line for each person, from Mon 1 to Sun 14. A `?` is blank.
const CODES: [&str; 4] = [
    "E E off off L L off off off N N off off ?",
    "off N E E E E E off off off off off L off",
    "N off off off off off off N off off off off off off",
    "L L N N N off off off E off off off off off",
];
/// A line for each of E, L and N.
const NAMES: [&str; 3] = [
    "Ann Bo Bo Bo Cy Cy Di Ann Ann Di Di Cy Bo Ann",
    "Di Di Di Bo Ann Ann Ann Bo Bo Cy Cy Di Cy Di",
    "Bo Cy Cy Cy Di Di Cy Di Di Bo Bo Ann Ann Bo",
];

struct Ward {
    vocabulary: Vocabulary,
    sheet: Assignment,
    is_transposed: bool,
}

impl Ward {
    fn with_codes() -> [Self; 2] {
        let hours = data("hours", Per::Value("r".into()), &[8, 8, 12, 0]);
        let pay = data("wages", Per::Value("r".into()), &[5, 5, 5, 0]);
        Self::both_ways(("person", PEOPLE), "E L N off", &CODES, &[hours, pay])
    }

    fn with_names() -> [Self; 2] {
        let hours = data("hours", Per::Position("slot".into()), &[8, 8, 12]);
        Self::both_ways(("slot", "E L N"), PEOPLE, &NAMES, &[hours])
    }

    fn both_ways(side: (&str, &str), labels: &str, lines: &[&str], data: &[Data]) -> [Self; 2] {
        let dates = calendar::headings(calendar::date("2027-02-01").unwrap(), 14).join(" ");
        [false, true].map(|is_transposed| {
            let days = ("day", dates.as_str());
            let mut vocabulary =
                roster(if is_transposed { [days, side] } else { [side, days] }, labels);
            for data in data {
                vocabulary.add_data(data.clone()).unwrap();
            }
            let cell = |variable| {
                let [line, day] = *vocabulary.indices(variable) else { return None };
                let [line, day] = if is_transposed { [day, line] } else { [line, day] };
                Some((variable, vocabulary.value_of_label(lines[line].split(' ').nth(day)?)?))
            };
            let sheet = vocabulary.variables().filter_map(cell).collect();
            Self { vocabulary, sheet, is_transposed }
        })
    }

    fn network(&self, statement: &str) -> Network {
        let statement = if self.is_transposed { transposed(statement) } else { statement.into() };
        let mut network = Network::new(&self.vocabulary);
        network.add(&self.vocabulary, &statement).unwrap();
        network
    }

    fn breaches(&self, statement: &str) -> String {
        let network = self.network(statement);
        network.grounds().flat_map(|it| breaches(&self.vocabulary, it, &self.sheet)).join(" / ")
    }

    fn unmet(&self, statement: &str) -> String {
        let network = self.network(statement);
        let wishes = network.enforced().map(|constraint| Wish { constraint, weight: 1 });
        wishes.flat_map(|wish| unmet(&self.vocabulary, &wish, &self.sheet)).join(" / ")
    }

    fn quantities(&self, statement: &str) -> Vec<Quantity> {
        let quantity = |ground: &Ground| match ground {
            Ground::Bound(bound) => Quantity::clone(&bound.quantity),
            Ground::Condition(_) => panic!("{statement} is no bound"),
        };
        self.network(statement).grounds().map(quantity).collect()
    }
}

fn data(name: &str, per: Per, numbers: &[i64]) -> Data {
    Data { name: name.into(), per, numbers: numbers.into() }
}

/// Each line of `cases` has a statement, ` => `, and what is said of it.
fn check(wards: &[Ward], say: impl Fn(&Ward, &str) -> String, cases: &str) {
    let mut wrong = Vec::new();
    for (ward, case) in wards.iter().cartesian_product(cases.trim().lines()) {
        let (statement, expected) = case.trim().split_once(" =>").unwrap();
        let said = say(ward, statement);
        if said != expected.trim() {
            wrong.push(format!("{statement} => {said}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn with_a_line_for_each_person() {
    let cases = "
        run(r[p, ..], ['E', 'L', 'N']) <= 5 for p in 0..4 => Bo works 6 days running, Tue 2 to Sun 7; the most is 5
        run(r[2, ..], 'N') >= 2 => Cy works N for a single day, Mon 8; the least is 2
        run(r[0, ..], 'off') <= 1 => Ann is off 2 days running, Wed 3 to Thu 4; the most is 1 / Ann is off 3 days running, Sun 7 to Tue 9; the most is 1 / Ann is off 2 days running, Fri 12 to Sat 13; the most is 1
        count(r[.., 1], 'E') >= 2 => On Tue 2, 1 person works E (Ann); the least is 2
        count(r[.., 11], 'N') == 1 => On Fri 12, nobody works N; it must be 1
        count(r[.., 13], 'N') >= 1 =>
        count(r[.., 13], 'N') >= 2 => On Sun 14, at most 1 person works N; the least is 2
        r[1, d] != 'N' || r[1, d + 1] != 'E' for d in 0..13 => Bo works E on Wed 3, the day after N
        r[0, 0] != 'E' || r[2, 0] != 'N' => Ann works E on Mon 1 and Cy works N on Mon 1; that is not allowed
        r[0, 1] == 'L' || r[0, 1] == 'off' => Ann works E on Tue 2; it must be L or off
        count(any(r[1, d..d + 2], ['E', 'L', 'N']) for d in [5, 12]) <= 1 => Bo works on 2 weekends; the most is 1
        count(r[2, ..], 'N') <= 1 => Cy works N on 2 days (the Mondays); the most is 1
        count(r[3, 0..7], 'N') <= 2 => Di works N on 3 of Mon 1 to Sun 7 (Wed 3 to Fri 5); the most is 2
        sum(hours[r[3, 0..7]]) <= 44 => Di's hours add up to 52, Mon 1 to Sun 7; the most is 44
        sum(hours[r[0, ..]]) <= 44 => Ann's hours add up to at least 56, Mon 1 to Sun 14; the most is 44
        sum(wages[r[2, ..]]) >= 15 => Cy's wages add up to 10, Mon 1 to Sun 14; the least is 15
        agree(r[1, ..], r[3, ..], 'off') <= 4 => Bo and Di are both off on 5 days (Mon 8, Wed 10 to Fri 12 and Sun 14); the most is 4
        distinct(r[1, ..]) <= 3 => For Bo, the number of different values among the entries is 4; the most is 3
    ";
    check(&Ward::with_codes(), Ward::breaches, cases);

    let no_plain_ban = "r[3, 4] != 'N' || r[3, 5] == 'N' => Di is off on Sat 6, the day after N; \
                        the rule is that if Di Fri 5 is N, then Di Sat 6 is N";
    check(&Ward::with_codes()[..1], Ward::breaches, no_plain_ban);
}

#[test]
fn with_a_name_in_each_cell() {
    let cases = "
        run(any(r[.., d], 'Bo') for d in 0..14) <= 3 => Bo works 4 days running, Mon 1 to Thu 4; the most is 3 / Bo works 4 days running, Mon 8 to Thu 11; the most is 3
        r[2, 0] != r[0, 1] => Bo works E on Tue 2, the day after N
        all_different(r[.., 3]) => Bo works both E and L on Thu 4
        r[2, 1] != 'Cy' => Cy works N on Tue 2; that is not allowed
        count(r[2, ..], 'Ann') >= 3 => Ann works N on 2 days (Fri 12 and Sat 13); the least is 3
        count(r[.., 3], 'Bo') <= 1 => Bo works 2 times on Thu 4; the most is 1
        count(any(r[.., d..d + 2], 'Cy') for d in [5, 12]) <= 1 => Cy works on 2 weekends; the most is 1
    ";
    check(&Ward::with_names(), Ward::breaches, cases);

    let hours = "count(hours[s] * any(r[s, d], 'Cy') for s in 0..3, d in 0..7) <= 44 \
                 => Cy's hours add up to 64, Mon 1 to Sun 7; the most is 44";
    check(&Ward::with_names()[..1], Ward::breaches, hours);
}

#[test]
fn in_any_other_model() {
    let mut vocabulary = Vocabulary::default();
    vocabulary.declare(Declaration::new("load", &[5], DomainSpec::Range(0, 5))).unwrap();
    for name in ["cap", "spare"] {
        vocabulary.declare(Declaration::new(name, &[], DomainSpec::Range(0, 9))).unwrap();
    }
    let sheet = vocabulary.variables().zip([4, 4, 1, 0, 5, 3]).collect();
    let cases = "
        load[0] != load[1] => The load at position 0 and the load at position 1 are both 4; the rule is that they differ
        load[0] < cap => The load at position 0 is 4 and cap is 3; the rule is that the first is less than the second
        7 <= cap => cap is 3; it must be at least 7
        cap == 2 => cap is 3; it must be 2
        cap < spare =>
        abs(load[2] - cap) > 2 => The difference between the load at position 2 and cap is 2; it must be more than 2
        cap > 5 || load[3] > 0 => cap is 3 and the load at position 3 is 0; the rule is that cap is more than 5, or the load at position 3 is more than 0
        sum(load) <= 12 => The sum of the loads is 14; the most is 12
        run(load, 4) <= 1 => The length of an unbroken stretch of loads with the value 4 is 2, from the load at position 0 to the load at position 1; the most is 1
        sum(load[0..3]) < spare => The load at position 0 is 4, the load at position 1 is 4 and the load at position 2 is 1; the rule is that the load at position 0 plus the load at position 1 plus the load at position 2 is less than spare
    ";
    check(&[Ward { vocabulary, sheet, is_transposed: false }], Ward::breaches, cases);
}

#[test]
fn a_wish_that_is_not_met_says_what_was_wanted() {
    let cases = "
        r[0, 1] == 'L' => Ann works E on Tue 2; the wish was L
        r[0, 1] == 'E' =>
        r[1, 1] != 'N' => Bo works N on Tue 2; the wish was to avoid that
        count(r[.., 0], ['E', 'L', 'N']) >= 4 => On Mon 1, 3 people work (Ann, Cy and Di); 4 were wanted
        count(r[2, ..], 'N') <= 1 => Cy works N on 2 days (the Mondays); at most 1 was wanted
    ";
    check(&Ward::with_codes(), Ward::unmet, cases);
}

#[test]
fn a_share_names_who_has_most_and_least() {
    let say = |ward: &Ward, statement: &str| {
        let Ward { vocabulary, sheet, .. } = ward;
        let wish = Share { quantities: ward.quantities(statement), weight: 1 };
        let family = quantity(vocabulary, &wish.quantities);
        [family, share(vocabulary, &wish), uneven(vocabulary, &wish, sheet)].join(" / ")
    };
    let cases = "
        count(r[p, ..], 'N') <= 9 for p in 0..4 => Days on N for one person in all / Days on N should be shared evenly among Ann, Bo, Cy and Di / Days on N are uneven: Di has 3, Bo has 1
        count(r[.., d], 'off') <= 9 for d in 0..3 => People off on each of Mon 1 to Wed 3 / People off on each of Mon 1 to Wed 3 should be even, to within 1 / People off on each of Mon 1 to Wed 3 should be even, but Wed 3 has 2, Mon 1 and Tue 2 have 1
    ";
    check(&Ward::with_codes(), say, cases);
}

#[test]
fn a_total_over_scattered_cells_names_them() {
    let say = |ward: &Ward, it: &str| sentences(&ward.vocabulary, ward.network(it).grounds());
    let case = "sum([hours[r[0, 0]], hours[r[1, 2]]]) <= 0 \
                => The total of the hours, over Ann Mon 1 and Bo Wed 3, is at most 0";
    check(&Ward::with_codes()[..1], say, case);
}
