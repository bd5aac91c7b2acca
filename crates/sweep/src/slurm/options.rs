//! The user's options for `sbatch`. Each is honoured, or refused with the cause.

use std::fmt;

use querent_engine::{Error, Source};

use crate::spec::{Cluster, mistake_at, quoted};

/// To `sbatch`, this is the same as `--array`.
pub const ARRAY_VARIABLE: &str = "SBATCH_ARRAY_INX";
/// Enough to gain from a cluster, and within the limits that sites set on a user's jobs.
const DEFAULT_TASKS: usize = 16;
/// The short options that take no value, so that another may follow in the same word.
const SWITCHES: [char; 5] = ['H', 'O', 's', 'v', 'W'];

const ARRAY: Flag = Flag { long: "array", unambiguous: "ar", short: Some('a') };
const NO_JOB: &str = "with it, sbatch submits nothing";
const REFUSED: [(Flag, &str); 6] = [
    (Flag { long: "wrap", unambiguous: "wr", short: None }, "it would replace the sweep's script"),
    (Flag { long: "quiet", unambiguous: "qu", short: Some('Q') }, "it hides the job's id"),
    (Flag { long: "test-only", unambiguous: "te", short: None }, NO_JOB),
    (Flag { long: "help", unambiguous: "he", short: Some('h') }, NO_JOB),
    (Flag { long: "usage", unambiguous: "usa", short: None }, NO_JOB),
    (Flag { long: "version", unambiguous: "vers", short: Some('V') }, NO_JOB),
];

pub struct Options {
    pub array: Array,
    /// They are for the report too.
    pub others: Vec<String>,
}

/// The indices of a job array, which have no gaps.
#[derive(Clone, Copy)]
pub struct Array {
    /// 0 or 1.
    pub first: usize,
    pub tasks: usize,
    /// The most tasks that run at a time.
    pub at_once: Option<usize>,
}

/// An option of `sbatch`, in all the ways that `getopt_long` reads it.
struct Flag {
    long: &'static str,
    /// The long name may be cut down to this.
    unambiguous: &'static str,
    short: Option<char>,
}

impl Options {
    /// `sweep` is the file that `cluster` was read from.
    pub fn read(cluster: &Cluster, sweep: &Source) -> Result<Self, Error> {
        let mut array = None;
        let mut others = Vec::new();
        let mut words = cluster.options.iter();
        while let Some(word) = words.next() {
            let refusal = |cause: &str| {
                mistake_at(sweep, &quoted(word), format!("a sweep cannot take `{word}`: {cause}"))
            };
            if let Some((_, cause)) = REFUSED.iter().find(|(flag, _)| flag.value(word).is_some()) {
                return Err(refusal(cause));
            }

            let indices = match ARRAY.value(word) {
                Some("") => words.next().map_or("", String::as_str),
                Some(indices) => indices,
                None => {
                    others.push(word.clone());
                    continue;
                }
            };
            others.extend(switches(word));
            array = Some(Array::parse(indices, cluster.tasks).map_err(|cause| refusal(&cause))?);
        }

        let array = match array {
            Some(array) => array,
            None => Array::unless_given(cluster.tasks)?,
        };
        Ok(Self { array, others })
    }
}

impl Array {
    /// What there is without `--array`: the environment's, or one of so many `tasks`.
    fn unless_given(tasks: Option<usize>) -> Result<Self, Error> {
        let Ok(indices) = std::env::var(ARRAY_VARIABLE) else {
            return Ok(Self { first: 1, tasks: tasks.unwrap_or(DEFAULT_TASKS), at_once: None });
        };
        Self::parse(&indices, tasks).map_err(|cause| {
            Error::BadInput(format!("a sweep cannot take {ARRAY_VARIABLE}={indices}: {cause}"))
        })
    }

    /// It has to agree with `tasks`, if that is given.
    fn parse(indices: &str, tasks: Option<usize>) -> Result<Self, String> {
        let array = Self::of_range(indices).ok_or(
            "the array has a task for each shard, so its indices have to be one range from 0 or 1, \
             such as `--array=1-100`, or `--array=1-100%10` for ten at a time",
        )?;
        match tasks {
            Some(tasks) if tasks != array.tasks => Err(format!(
                "this array has {} tasks, and `tasks` is {tasks}; give only one of them",
                array.tasks
            )),
            _ => Ok(array),
        }
    }

    fn of_range(indices: &str) -> Option<Self> {
        let number = |text: &str| text.trim().parse::<usize>().ok();
        let (range, at_once) = match indices.split_once('%') {
            Some((range, at_once)) => (range, Some(number(at_once)?)),
            None => (indices, None),
        };
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let first = number(first).filter(|&first| first <= 1)?;
        let tasks = number(last)?.checked_sub(first)?.checked_add(1)?;
        Some(Self { first, tasks, at_once })
    }
}

impl fmt::Display for Array {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}-{}", self.first, self.first + self.tasks - 1)?;
        match self.at_once {
            Some(at_once) => write!(formatter, "%{at_once}"),
            None => Ok(()),
        }
    }
}

impl Flag {
    /// If `word` is this option: what follows its name there.
    fn value<'a>(&self, word: &'a str) -> Option<&'a str> {
        let Some(long) = word.strip_prefix("--") else {
            let letters = word.strip_prefix('-')?;
            return letters.trim_start_matches(SWITCHES).strip_prefix(self.short?);
        };
        let (name, value) = long.split_once(['=', ' ']).unwrap_or((long, ""));
        (self.long.starts_with(name) && name.starts_with(self.unambiguous)).then_some(value)
    }
}

/// Those at the start of `word`, each as an option of its own.
fn switches(word: &str) -> impl Iterator<Item = String> {
    let letters = word.chars().skip(1).take_while(|letter| SWITCHES.contains(letter));
    letters.map(|letter| format!("-{letter}"))
}
