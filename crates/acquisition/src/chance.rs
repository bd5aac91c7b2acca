//! Chances on a scale on which they add up.

/// What a suspect with this chance takes from the log of the chance of a "yes".
pub fn cost(chance: f32) -> f32 {
    -libm::log1pf(-chance)
}

/// The chance of a "no" at this total [`cost`].
pub fn chance_at(cost: f32) -> f32 {
    -libm::expm1f(-cost)
}

/// The cost of a question at even odds.
pub const EVEN_ODDS: f32 = std::f32::consts::LN_2;

/// The cost of a part that is half as likely to get a "no" as a whole of this cost.
pub fn half_of(total: f32) -> f32 {
    cost(chance_at(total) / 2.0)
}
