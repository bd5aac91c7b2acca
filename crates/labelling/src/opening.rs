//! Whom to ask about while no member is known, or to check the members.

use fixedbitset::FixedBitSet;
use querent_ontology::Node;

use crate::labels::Labels;
use crate::student::Student;

/// Of some `things`, the one that has the most features which no thing so far has had. `None` if all were asked about.
pub fn most_different(student: &Student, things: &FixedBitSet, labels: &Labels) -> Option<Node> {
    let universe = student.features.universe;
    let count = universe.world.roots.len();
    let mut novelty = vec![0.0; universe.things.len()];
    let mut unseen: Vec<_> = (student.features.iter())
        .filter(|(_, feature)| {
            !labels.all.iter().any(|it| things[it.thing] && feature.extension[it.thing])
        })
        .map(|(_, feature)| (student.trials.weight(feature, count) * feature.size as f64, feature))
        .collect();
    unseen.sort_by(|(one, _), (other, _)| other.total_cmp(one));

    const FEATURES: usize = 500;
    for (weight, feature) in unseen.into_iter().take(FEATURES) {
        feature.extension.ones().for_each(|node| novelty[node] += weight);
    }
    let mut unasked = things.clone();
    labels.all.iter().for_each(|label| unasked.remove(label.thing));
    unasked.ones().max_by(|&one, &other| novelty[one].total_cmp(&novelty[other]))
}
