//! Wherever a stop falls, the work ends there, and says that it was stopped.

use std::fmt::Debug;

use itertools::Itertools;
use querent_ontology::*;
use querent_test_support::Countdown;

use crate::support::{Folder, gzip, reasoner};

/// Large enough that each step of the work polls several times.
const STATEMENTS: usize = 6000;
/// How many places of a stop are tried.
const PLACES: usize = 12;
/// Work that is under way on other threads may each poll once more.
const MAX_LATE_POLLS: usize = 8;

/// `work` has to poll at least `least_polls` times, and to give `stopped` at each place.
#[track_caller]
fn check<T, E: Debug + PartialEq>(
    least_polls: usize,
    stopped: E,
    work: impl Fn(&Stop) -> Result<T, E>,
) {
    let whole = Countdown::new(usize::MAX);
    assert_eq!(work(&whole.stop).err(), None);
    assert!(whole.polls() >= least_polls, "only {} polls", whole.polls());

    for allowed in (0..=PLACES).map(|place| place * (whole.polls() - 1) / PLACES).dedup() {
        let countdown = Countdown::new(allowed);
        assert_eq!(work(&countdown.stop).err().as_ref(), Some(&stopped), "after {allowed} polls");
        let late = countdown.polls() - allowed;
        assert!(late <= MAX_LATE_POLLS, "{late} more polls after {allowed}");
    }
}

fn repeated(head: &str, statement: impl Fn(usize) -> String, tail: &str) -> String {
    format!("{head}\n{}\n{tail}", (0..STATEMENTS).map(statement).join("\n"))
}

fn turtle() -> String {
    let head = "@prefix : <urn:x#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
        :A <http://www.w3.org/2000/01/rdf-schema#subClassOf>
            [ owl:onProperty :s ; owl:someValuesFrom :B ] .";
    repeated(head, |n| format!(":i{n} a :A ; :r :i{} ; :age {n} .", n + 1), "")
}

fn check_reading(document: Document) {
    let documents = [document];
    check(10, ReadError::Stopped, |stop| {
        KnowledgeBase::read(&documents, MissingImports::Refuse, stop)
    });
}

#[test]
fn reading_stops_in_every_format() {
    let rdf = "<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#' xmlns='urn:x#'>";
    let owl = "<Ontology xmlns='http://www.w3.org/2002/07/owl#'>";
    let declaration = |n| format!("<Declaration><Class IRI='urn:x#C{n}'/></Declaration>");
    for text in [
        turtle(),
        repeated(rdf, |n| format!("<A rdf:about='urn:x#i{n}'/>"), "</rdf:RDF>"),
        repeated(owl, declaration, "</Ontology>"),
        repeated("Prefix(:=<urn:x#>) Ontology(", |n| format!("ClassAssertion(:A :i{n})"), ")"),
        repeated("Prefix: : <urn:x#> Ontology:", |n| format!("Individual: :i{n} Types: :A"), ""),
        repeated("format-version: 1.4", |n| format!("[Term]\nid: X:{n}\nis_a: X:0"), ""),
    ] {
        check_reading(Document::Text(text));
    }
}

#[test]
fn reading_stops_in_a_file_and_in_its_unpacking() {
    let folder = Folder::new();
    let comments = repeated("", |n| format!("# {n:0>200}"), "<urn:a> a <urn:A> .");
    check_reading(folder.write("kb.ttl.gz", gzip(comments.as_bytes())));
    check_reading(folder.write("kb.ttl", comments));
}

#[test]
fn reasoning_stops_and_that_is_no_inconsistency() {
    let knowledge = KnowledgeBase::parse(&turtle()).unwrap();
    let first = [IndividualId(0)];
    check(20, ReasonError::Stopped, |stop| Reasoner::new(&knowledge, stop));
    check(20, ReasonError::Stopped, |stop| Reasoner::around(&knowledge, &first, stop));

    let reasoner = reasoner(&knowledge);
    check(5, Stopped, |stop| reasoner.model(&first, stop));
    for inverses in [false, true] {
        check(5, Stopped, |stop| reasoner.world(&knowledge, &first, inverses, stop));
    }
}
