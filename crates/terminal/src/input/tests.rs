//! Keys, and the actions that they come to.

use querent_engine::scene::{GridRow, Past, Square};

use super::*;

fn typed(card: Card, keys: &str) -> Option<Action> {
    let yes = Past {
        marked: None,
        number: 4,
        question: String::new(),
        answer: Answer::Yes,
        is_wish: false,
        can_wish: false,
    };
    let wish = Past { number: 7, answer: Answer::No, is_wish: true, can_wish: true, ..yes.clone() };
    let history = vec![yes, wish];
    let scene = Scene {
        card,
        is_check: false,
        left: 0,
        history,
        model: Vec::new(),
        caveats: Vec::new(),
        can_name: true,
        notice: None,
    };
    let mut input = Input::new(&scene);
    keys.chars().find_map(|key| match key {
        '\n' => input.press(KeyCode::Enter),
        '⎋' => input.press(KeyCode::Esc),
        '↑' => input.press(KeyCode::Up),
        letter => input.press(KeyCode::Char(letter)),
    })
}

#[test]
fn letters_mark_squares_and_are_no_commands_meanwhile() {
    let squares = [10, 11, 12].map(|id| Some(Square { id, text: "E".into(), tone: None })).into();
    let rows = vec![GridRow { heading: String::new(), squares }];
    let grids = vec![Grid { rows, ..Grid::default() }];
    let card = Card::Assignment { prompt: "", grids, can_point: true };
    let reply = Reply::Answer { answer: Answer::No, culprits: vec![10, 12] };
    assert_eq!(typed(card, "pcabqub\n"), Some(Action::Reply(reply)));
}

#[test]
fn a_form_takes_numbers_and_still_the_other_answers() {
    let card = || Card::Limits {
        prompt: "",
        text: String::new(),
        remark: None,
        subsets: vec![],
        objection: None,
    };
    let reply = Reply::Limits { common: [Some(-2), Some(10)].into(), apart: Vec::new() };
    assert_eq!(typed(card(), "-2 10\n"), Some(Action::Reply(reply)));
    assert_eq!(typed(card(), "3n"), Some(Action::Reply(Answer::No.into())));
    let wish = Reply::Wish { weight: 1, common: [None, Some(45)].into(), apart: Vec::new() };
    assert_eq!(typed(card(), " 4w⎋5w1"), Some(Action::Reply(wish)));
}

#[test]
fn a_wish_is_asked_how_much_it_matters() {
    let rule = || Card::Sentence { prompt: "", text: String::new(), can_wish: true };
    let wish = |weight| Reply::Wish { weight, common: Interval::default(), apart: Vec::new() };
    assert_eq!(typed(rule(), "w\n"), Some(Action::Reply(wish(10))));
    assert_eq!(typed(rule(), "wy43"), Some(Action::Reply(wish(100))));
    assert_eq!(typed(rule(), "w⎋y"), Some(Action::Reply(Answer::Yes.into())));
    assert_eq!(typed(Card::WAITING, "w\n"), None);
}

#[test]
fn an_earlier_wish_can_be_weighed_anew_or_become_a_plain_no() {
    let change = |revision| Some(Action::Change { number: 7, revision });
    assert_eq!(typed(Card::WAITING, "hw1"), change(Revision::Wish { weight: 1 }));
    assert_eq!(typed(Card::WAITING, "hn"), change(Revision::Answer(Answer::No)));
    assert_eq!(typed(Card::WAITING, "h↑w1"), None);
}

#[test]
fn while_the_learner_thinks_one_can_undo_and_not_answer() {
    assert_eq!(
        typed(Card::WAITING, "ynd\nu"),
        Some(Action::Change { number: 7, revision: Revision::TakeBack })
    );
}

#[test]
fn any_earlier_answer_can_be_changed_at_the_end() {
    let end = Card::End { prompt: String::new() };
    assert_eq!(
        typed(end, "h↑↑yn"),
        Some(Action::Change { number: 4, revision: Revision::Answer(Answer::No) })
    );
}

#[test]
fn a_name_is_typed_as_it_is_and_its_letters_are_no_commands() {
    let end = || Card::End { prompt: String::new() };
    assert_eq!(
        typed(end(), "+\nQuy n\n"),
        Some(Action::Name { name: "Quy n".into(), belongs: true })
    );
    assert_eq!(typed(end(), "+a⎋-b\n"), Some(Action::Name { name: "b".into(), belongs: false }));
}
