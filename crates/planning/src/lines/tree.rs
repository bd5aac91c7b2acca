//! From a mix of lines to one line for each row: quickly by a dive, or with a proof by branching.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::draft::Draft;
use super::master::{Decision, Master};
use super::row::Line;
use super::simplex::Unstable;

/// A line with this share of its row is as good as chosen.
const NEARLY_ALL: f64 = 0.99;

/// Whoever wants a rota solved.
pub trait Client {
    /// Only a draft that costs less is of use.
    fn cutoff(&self) -> f64;
    fn take(&mut self, draft: Draft);
    /// Hears that no draft below the cutoff costs less than `bound`.
    fn raise(&mut self, _bound: f64) {}
    fn is_done(&self) -> bool;
}

/// Settles the rows one after another, each on its largest line, and solves the rest anew.
pub fn dive(master: &mut Master, client: &mut impl Client) -> Result<(), Unstable> {
    let mut decisions = Vec::new();
    let mut open = (0..master.rota.rows.len()).collect_vec();
    while !open.is_empty() && !client.is_done() && master.effort() <= master.most_effort {
        let bound = relax(master, &decisions, client)?;
        if decisions.is_empty() {
            client.raise(bound);
        }
        let Some(largest) = largest_lines(master).filter(|_| bound < client.cutoff()) else {
            break;
        };

        let share = |row: usize| largest[row].1;
        let mixed = open.iter().copied().filter(|&row| share(row) < NEARLY_ALL);
        let next = mixed.max_by(|&one, &other| share(one).total_cmp(&share(other)));
        for row in open.extract_if(.., |&mut row| share(row) >= NEARLY_ALL || Some(row) == next) {
            decisions.push(Decision::Settle { row, line: largest[row].0.clone() });
        }
    }
    Ok(())
}

/// Searches everything. It takes the open branch with the lowest bound, and follows it down.
pub fn branch(master: &mut Master, client: &mut impl Client) -> Result<(), Unstable> {
    // By bound, the newest first.
    let mut open = BTreeMap::from([((0, Reverse(0)), Vec::new())]);
    let mut count = 0;
    while let Some(((lowest, _), mut decisions)) = open.pop_first() {
        let mut bound = lowest as f64;
        client.raise(bound);
        while bound < client.cutoff() {
            bound = bound.max(relax(master, &decisions, client)?);
            if client.is_done() {
                return Ok(());
            }
            if bound >= client.cutoff() {
                break;
            }
            let Some((row, choice)) = most_mixed_choice(master)? else { break };
            count += 1;
            let barred = [decisions.as_slice(), &[Decision::Bar { row, choice }]].concat();
            open.insert((bound as i64, Reverse(count)), barred);
            decisions.push(Decision::Take { row, choice });
        }
    }
    client.raise(f64::INFINITY);
    Ok(())
}

/// The bound under `decisions`. The client gets the largest line of each row.
fn relax(
    master: &mut Master,
    decisions: &[Decision],
    client: &mut impl Client,
) -> Result<f64, Unstable> {
    master.decide(decisions);
    let bound = master.bound(|| client.cutoff(), || client.is_done())?;
    if let Some(largest) = largest_lines(master) {
        let draft = Draft::new(master.rota, largest.into_iter().map(|(line, _)| line).collect());
        if draft.cost < client.cutoff() {
            client.take(draft);
        }
    }
    Ok(bound)
}

/// By row, with its share. `None` if the mix lacks one.
fn largest_lines(master: &Master) -> Option<Vec<(Line, f64)>> {
    let mut largest: Vec<Option<(Line, f64)>> = vec![None; master.rota.rows.len()];
    for (row, line, share) in master.mix() {
        if largest[row].as_ref().is_none_or(|&(_, most)| share > most) {
            largest[row] = Some((line.clone(), share));
        }
    }
    largest.into_iter().collect()
}

/// The row and the choice whose share of the mix is nearest to a half, of those that are not yet decided.
/// If there is none, one draft is left, and the client has seen it.
fn most_mixed_choice(master: &Master) -> Result<Option<(usize, usize)>, Unstable> {
    largest_lines(master).ok_or(Unstable)?;
    let mut shares = BTreeMap::<(usize, usize), f64>::new();
    for (row, line, share) in master.mix() {
        for &choice in line.choices.iter() {
            *shares.entry((row, choice as usize)).or_default() += share;
        }
    }
    let open = shares.into_iter().filter(|&((row, choice), _)| master.has_rival(row, choice));
    let doubt = |share: &f64| (share - 0.5).abs();
    Ok(open
        .min_by(|(_, one), (_, other)| doubt(one).total_cmp(&doubt(other)))
        .map(|(place, _)| place))
}
