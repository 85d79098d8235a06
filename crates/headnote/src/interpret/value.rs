//! How useful a sentence is.

use std::str::FromStr;

use super::Error;
use super::labels::labels;

labels! {
    /// A sentence's worth for arguing about the term's meaning. Greater is better.
    ///
    /// ```
    /// use headnote::interpret::Value;
    ///
    /// assert!("High value".parse::<Value>()? > Value::Certain);
    /// # Ok::<(), headnote::interpret::Error>(())
    /// ```
    Value {
        No "no" "adds nothing to the provision",
        Potential "potential" "adds something to the provision, but little about the term",
        Certain "certain" "gives grounds for conclusions about the term's meaning",
        High "high" "sets out to explain the term's meaning",
    }
}

impl Value {
    /// From 0 for no value to 3 for high value.
    pub fn gain(self) -> f64 {
        f64::from(self as u8)
    }
}

impl FromStr for Value {
    type Err = Error;

    fn from_str(label: &str) -> Result<Value, Error> {
        let lower = label.trim().to_lowercase();
        let name = lower.trim_end_matches("value").trim_end_matches([' ', '_', '-']);
        Value::ALL
            .iter()
            .copied()
            .find(|value| value.name() == name)
            .ok_or_else(|| Error::Value(label.into()))
    }
}
