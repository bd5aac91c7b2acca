//! The classes and properties that a config lists by name.

use querent_config::ConfigError;
use querent_ontology::{ClassId, Names, PropertyId, RoleId, ShortNames, Signature};
use querent_settings::unknown_name;

/// The classes and the object properties that the list at `field` names. A data property is known too,
/// and stands for nothing.
pub fn symbols(field: &str, listed: &[String], names: &Names) -> Result<Signature, ConfigError> {
    let classes = names.finder::<ClassId>();
    let roles = names.finder::<RoleId>();
    let properties = names.finder::<PropertyId>();

    let mut signature = Signature::default();
    for (index, symbol) in listed.iter().enumerate() {
        let before = signature.size();
        signature.classes.extend(classes.matches(symbol));
        signature.roles.extend(roles.matches(symbol));
        if signature.size() == before && properties.matches(symbol).is_empty() {
            return Err(ConfigError::new(format!("{field}[{index}]"), unknown(symbol, names)));
        }
    }
    signature.classes.sort_unstable();
    signature.classes.dedup();
    signature.roles.sort_unstable();
    signature.roles.dedup();
    Ok(signature)
}

fn unknown(symbol: &str, names: &Names) -> String {
    let short = ShortNames::new(names);
    let classes = names.all::<ClassId>().map(|class| short.of(class));
    let roles = names.all::<RoleId>().map(|role| short.of(role));
    unknown_name("class or property", symbol, classes.chain(roles))
}
