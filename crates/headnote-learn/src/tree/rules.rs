//! A tree as rules, as text and as a Graphviz graph.

use super::TreeModel;
use super::nodes::Node;
use crate::learner::first_highest;
use crate::{Group, Row};

/// The question that a node asks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Test<'a> {
    /// Is this feature above zero?
    Has(u32),
    /// Is any feature of this group above zero?
    AnyOf(&'a Group),
    /// Is this feature above this threshold?
    Above(u32, f32),
}

/// A test and its answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Condition<'a> {
    /// The question.
    pub test: Test<'a>,
    /// Whether the answer is yes.
    pub holds: bool,
}

/// The path to one leaf.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rule<'a> {
    /// The tests on the way, from the root.
    pub conditions: Vec<Condition<'a>>,
    /// The class predicted.
    pub class: usize,
    /// The training weight of that class in the leaf.
    pub correct: f64,
    /// All the training weight in the leaf.
    pub covered: f64,
}

/// The names to print for features and classes. Any without a name prints as its number.
#[derive(Clone, Debug, Default)]
pub struct Names {
    features: Vec<String>,
    classes: Vec<String>,
}

impl Names {
    /// Names in order, from feature 0 and class 0.
    pub fn new(
        features: impl IntoIterator<Item = impl Into<String>>,
        classes: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self {
            features: features.into_iter().map(Into::into).collect(),
            classes: classes.into_iter().map(Into::into).collect(),
        }
    }

    /// A condition in words, on one line, with control characters escaped.
    pub fn describe(&self, condition: Condition<'_>) -> String {
        match (condition.test, condition.holds) {
            (Test::Has(feature), true) => self.feature(feature),
            (Test::Has(feature), false) => format!("not {}", self.feature(feature)),
            (Test::Above(feature, threshold), holds) => {
                format!("{} {} {threshold}", self.feature(feature), if holds { ">" } else { "≤" })
            }
            (Test::AnyOf(group), holds) => {
                let members: Vec<_> = group.features().iter().map(|&f| self.feature(f)).collect();
                let (members, amount) = (members.join(", "), if holds { "any" } else { "none" });
                match group.name() {
                    "" => format!("{amount} of ({members})"),
                    name => format!("{amount} of {} ({members})", printable(name)),
                }
            }
        }
    }

    fn feature(&self, feature: u32) -> String {
        let name = self.features.get(feature as usize);
        name.map_or_else(|| format!("feature {feature}"), |name| printable(name))
    }

    fn verdict(&self, rule: &Rule<'_>) -> String {
        let name = self.classes.get(rule.class);
        let class = name.map_or_else(|| format!("class {}", rule.class), |name| printable(name));
        let [correct, covered] = [rule.correct, rule.covered].map(|w| (w * 100.0).round() / 100.0);
        format!("{class} ({correct} of {covered})")
    }
}

/// Escapes what a terminal would act on, and what would break or reorder a line.
pub(crate) fn printable(name: &str) -> String {
    let mut text = String::with_capacity(name.len());
    for c in name.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            text.extend(c.escape_default());
        } else {
            text.push(c);
        }
    }
    text
}

/// Graphviz reads backslash escapes and HTML entities even inside quotes.
fn graphviz_label(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

impl TreeModel {
    /// One rule for each leaf, "yes" branches first. Exactly one fits any row.
    pub fn rules(&self) -> impl Iterator<Item = Rule<'_>> {
        self.walk(true)
    }

    /// The rule that decides `row`.
    pub fn rule_for(&self, row: Row<'_>) -> Rule<'_> {
        let mut conditions = Vec::new();
        let leaf = self.descend(row, |node, child| {
            let holds = child != node + 1;
            conditions.extend(self.branch(node).map(|(test, _)| Condition { test, holds }));
        });
        self.rule(leaf, conditions)
    }

    /// The rules as text, one a line, with their training weights. The first that fits a row
    /// decides it, so a rule need not list the tests that fail.
    pub fn to_rules(&self, names: &Names) -> String {
        let line = |(index, rule): (usize, Rule<'_>)| {
            let tests: Vec<_> = rule.conditions.iter().map(|&test| names.describe(test)).collect();
            let (tests, verdict) = (tests.join(" and "), names.verdict(&rule));
            match (index, rule.conditions.is_empty()) {
                (0, true) => format!("always {verdict}\n"),
                (0, false) => format!("if {tests} then {verdict}\n"),
                (_, false) => format!("else if {tests} then {verdict}\n"),
                (_, true) => format!("else {verdict}\n"),
            }
        };
        self.walk(false).enumerate().map(line).collect()
    }

    /// The tree in Graphviz's DOT language.
    pub fn to_graphviz(&self, names: &Names) -> String {
        let statements = |node: usize| match self.branch(node) {
            Some((test, yes)) => format!(
                "  {node} [label=\"{}?\"];\n  {node} -> {yes} [label=\"yes\"];\n  \
                 {node} -> {} [label=\"no\"];\n",
                graphviz_label(&names.describe(Condition { test, holds: true })),
                node + 1,
            ),
            None => {
                let label = graphviz_label(&names.verdict(&self.rule(node, Vec::new())));
                format!("  {node} [label=\"{label}\", shape=box];\n")
            }
        };
        let body: String = (0..self.0.tree.nodes().len()).map(statements).collect();
        format!("digraph tree {{\n{body}}}\n")
    }

    fn walk(&self, with_failed_tests: bool) -> impl Iterator<Item = Rule<'_>> {
        let mut path = Vec::new();
        // Each "no" branch still to visit: its node, the path's length there, and the test.
        let mut pending = vec![(0, 0, None)];
        std::iter::from_fn(move || {
            let (mut node, len, failed) = pending.pop()?;
            path.truncate(len);
            if with_failed_tests {
                path.extend(failed.map(|test| Condition { test, holds: false }));
            }
            while let Some((test, yes)) = self.branch(node) {
                pending.push((node + 1, path.len(), Some(test)));
                path.push(Condition { test, holds: true });
                node = yes;
            }
            Some(self.rule(node, path.clone()))
        })
    }

    /// A split's test and its "yes" child.
    fn branch(&self, node: usize) -> Option<(Test<'_>, usize)> {
        let Node::Split { feature, threshold, yes } = self.0.tree.nodes()[node] else {
            return None;
        };
        let test = match self.group(feature) {
            Some(group) => Test::AnyOf(group),
            None if threshold == 0.0 => Test::Has(feature),
            None => Test::Above(feature, threshold),
        };
        Some((test, yes as usize))
    }

    fn rule<'a>(&self, leaf: usize, conditions: Vec<Condition<'a>>) -> Rule<'a> {
        let classes = self.0.tree.leaf(leaf);
        let weights = classes.iter().map(|class| f64::from(class.1));
        let (class, correct) = classes[first_highest(weights.clone())];
        Rule { conditions, class: class as usize, correct: correct.into(), covered: weights.sum() }
    }
}
