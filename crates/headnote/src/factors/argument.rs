//! Puts an analogy into words.

use std::fmt::Display;

use serde::Serialize;

use super::{Analogy, Counterexample, Distinction, Factor};

/// An exchange over one precedent. Each step is one or more sentences.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Argument {
    /// The side that won the precedent cites it.
    pub cite: Vec<String>,
    /// The opponent distinguishes it, and cites the strongest counterexample.
    pub distinguish: Vec<String>,
    /// The first side plays the distinctions down, and distinguishes the counterexample.
    pub rebut: Vec<String>,
}

/// "a", "a and b", "a, b and c".
fn list(items: &[impl Display]) -> String {
    let words: Vec<String> = items.iter().map(ToString::to_string).collect();
    match &words[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => words.concat(),
    }
}

impl Analogy<'_> {
    /// The three-step argument from this precedent.
    ///
    /// ```
    /// use headnote::factors::{CaseBase, Side};
    ///
    /// let base = CaseBase::trade_secrets();
    /// let argument = base.compare(["F1", "F6", "F21"], Side::Plaintiff)?[0].argument();
    /// assert!(argument.cite[0].starts_with("The plaintiff should win, as in MASON"));
    /// # Ok::<(), headnote::factors::Error>(())
    /// ```
    pub fn argument(&self) -> Argument {
        let (name, side) = (&self.precedent.id, self.precedent.winner);
        let (helpful, harmful): (Vec<&Factor>, Vec<_>) =
            self.shared.iter().partition(|factor| factor.side == side);
        let mut cite = vec![format!(
            "The {side} should win, as in {name}: both cases have {}.",
            list(&helpful)
        )];
        if !harmful.is_empty() {
            cite.push(format!("The {side} won there despite {}.", list(&harmful)));
        }

        let mut distinguish: Vec<_> = self.distinctions.iter().map(|d| self.stress(d)).collect();
        let mut rebut: Vec<_> = self.distinctions.iter().map(|d| self.play_down(d)).collect();
        if self.distinctions.is_empty() {
            distinguish.push(format!("No factor distinguishes {name}."));
            rebut.push(format!("This case is at least as strong for the {side} as {name} was."));
        }
        if let Some(counter) = self.counterexamples.first() {
            distinguish.push(format!(
                "{} is {}, with {}, and the {} won it.",
                counter.precedent.id,
                counter.strength.name(),
                list(&counter.shared),
                side.opponent()
            ));
            rebut.extend(answer(counter));
        }
        Argument { cite, distinguish, rebut }
    }

    /// The case that has a distinction's factor, and the one that lacks it.
    fn cases(&self, distinction: &Distinction) -> (&str, &str) {
        let name = &*self.precedent.id;
        if distinction.in_problem { ("this case", name) } else { (name, "this case") }
    }

    fn stress(&self, distinction: &Distinction) -> String {
        let (factor, (has, lacks)) = (distinction.factor, self.cases(distinction));
        let questions: Vec<_> = distinction.stress.iter().map(|issue| &issue.question).collect();
        let point = format!("Only {has} has {factor}");
        if questions.is_empty() {
            return point + ".";
        }
        format!("{point}, and {lacks} has nothing for the {} on {}.", factor.side, list(&questions))
    }

    fn play_down(&self, distinction: &Distinction) -> String {
        let (id, (_, lacks)) = (&distinction.factor.id, self.cases(distinction));
        match &distinction.play_down {
            Some((issue, alike)) => format!(
                "{id} matters little: on {}, {lacks} has {} to the same effect.",
                issue.question,
                list(alike)
            ),
            None => format!("{id} has no counterpart in {lacks}, so that distinction stands."),
        }
    }
}

fn answer(counter: &Counterexample) -> Vec<String> {
    let name = &counter.precedent.id;
    let (there, here): (Vec<&Factor>, Vec<_>) =
        counter.distinctions.iter().partition(|factor| factor.side == counter.precedent.winner);
    let mut points = Vec::new();
    if !there.is_empty() {
        points.push(format!("Unlike this case, {name} has {}.", list(&there)));
    }
    if !here.is_empty() {
        points.push(format!("Unlike {name}, this case has {}.", list(&here)));
    }
    if points.is_empty() {
        points.push(format!("No factor distinguishes {name}, so that counterexample stands."));
    }
    points
}
