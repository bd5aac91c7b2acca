//! Whom to ask about while no member is known.

use querent_ontology::Node;

use crate::labels::Labels;
use crate::student::Student;

/// The thing that has the most features which no thing so far has had. `None` if all were asked about.
pub fn most_different(student: &mut Student, labels: &Labels) -> Option<Node> {
    student.look_around();
    let universe = student.features.universe;
    let things = universe.world.roots.len();
    let mut novelty = vec![0.0; universe.things.len()];
    let mut unseen: Vec<_> = (student.features.iter())
        .filter(|(_, feature)| !labels.all.iter().any(|label| feature.extension[label.thing]))
        .map(|(_, feature)| (student.trials.weight(feature, things) * feature.size as f64, feature))
        .collect();
    unseen.sort_by(|(one, _), (other, _)| other.total_cmp(one));

    const FEATURES: usize = 500;
    for (weight, feature) in unseen.into_iter().take(FEATURES) {
        feature.extension.ones().for_each(|node| novelty[node] += weight);
    }
    let mut unasked = universe.things.clone();
    labels.all.iter().for_each(|label| unasked.remove(label.thing));
    unasked.ones().max_by(|&one, &other| novelty[one].total_cmp(&novelty[other]))
}
