//! Compares a problem with decided cases, by the factors that they share.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::domain::{items, rows};
use super::{Domain, Error, Factor, Issue, Side};

/// Positions among a domain's factors.
type Set = BTreeSet<usize>;

/// A decided case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Precedent {
    /// What an argument calls it.
    pub id: String,
    /// Where it is reported.
    pub citation: Option<String>,
    /// The side that won.
    pub winner: Side,
    /// The ids or names of its factors.
    pub factors: Vec<String>,
}

impl Precedent {
    /// A case without a citation.
    pub fn new(
        id: impl Into<String>,
        winner: Side,
        factors: impl IntoIterator<Item = impl Into<String>>,
    ) -> Precedent {
        let factors = factors.into_iter().map(Into::into).collect();
        Precedent { id: id.into(), citation: None, winner, factors }
    }
}

/// Decided cases of one domain.
///
/// ```
/// use headnote::factors::{CaseBase, Domain, Precedent, Side};
///
/// let base = CaseBase::new(Domain::trade_secrets(), [
///     Precedent::new("Orla", Side::Plaintiff, ["F4", "F6"]),
///     Precedent::new("Dov", Side::Defendant, ["F6", "F16"]),
/// ])?;
/// let best = &base.compare(["F6", "F16"], Side::Plaintiff)?[0];
/// assert_eq!(best.precedent.id, "Orla");
/// assert_eq!(best.distinctions[0].factor.id, "F4");
/// assert_eq!(best.counterexamples[0].precedent.id, "Dov");
/// # Ok::<(), headnote::factors::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CaseBase<'d> {
    domain: &'d Domain,
    cases: Vec<(Precedent, Set)>,
}

/// How a precedent supports the side that won it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analogy<'a> {
    /// The case to cite.
    pub precedent: &'a Precedent,
    /// The factors that it shares with the problem. At least one favours its winner.
    pub shared: Vec<&'a Factor>,
    /// The differences that make the problem weaker for that side.
    pub distinctions: Vec<Distinction<'a>>,
    /// The cases that the opponent can answer with, strongest first.
    pub counterexamples: Vec<Counterexample<'a>>,
}

/// A factor for a precedent's winner that the problem lacks, or one for its loser that only the
/// problem has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Distinction<'a> {
    /// The factor.
    pub factor: &'a Factor,
    /// Whether it is the problem that has it. Otherwise the precedent does.
    pub in_problem: bool,
    /// Its issues on which the case that lacks it has nothing for the same side.
    pub stress: Vec<&'a Issue>,
    /// An issue on which that case does have factors for the same side, and those factors.
    pub play_down: Option<(&'a Issue, Vec<&'a Factor>)>,
}

/// A case that went the other way, on factors that a precedent is cited for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample<'a> {
    /// The case.
    pub precedent: &'a Precedent,
    /// How it compares with the cited precedent.
    pub strength: Strength,
    /// The factors that it shares with the problem.
    pub shared: Vec<&'a Factor>,
    /// The factors that distinguish it from the problem in turn.
    pub distinctions: Vec<&'a Factor>,
}

/// How much a counterexample shares with the problem, beside what the cited precedent shares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Strength {
    /// All of that and more: it trumps the precedent.
    MoreOnPoint,
    /// The same.
    AsOnPoint,
    /// Part, with a factor for the citing side. It is among its own side's most on-point cases.
    Partial,
}

impl Strength {
    /// "more on point", "as on point" or "partly on point".
    pub fn name(self) -> &'static str {
        ["more on point", "as on point", "partly on point"][self as usize]
    }
}

fn set_of(
    domain: &Domain,
    case: &str,
    keys: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<Set, Error> {
    let unknown = |key: &str| Error::UnknownFactor { case: case.into(), factor: key.into() };
    let position = |key: &str| domain.position(key).ok_or_else(|| unknown(key));
    keys.into_iter().map(|key| position(key.as_ref())).collect()
}

impl CaseBase<'static> {
    /// Eleven real trade-secret cases, from openlcbr. The plaintiff won ten.
    pub fn trade_secrets() -> Self {
        let read = |(_, cells): (usize, Vec<&str>)| {
            let [id, winner, factors, citation] = cells[..] else { return None };
            let case = Precedent::new(id, winner.to_owned().try_into().ok()?, items(factors));
            Some(Precedent { citation: Some(citation.into()), ..case })
        };
        let cases = rows(include_str!("../../data/trade-secret-cases.txt")).filter_map(read);
        CaseBase::new(Domain::trade_secrets(), cases).expect("valid embedded cases")
    }
}

impl<'d> CaseBase<'d> {
    /// Fails if a case has a factor that `domain` does not.
    pub fn new(
        domain: &'d Domain,
        precedents: impl IntoIterator<Item = Precedent>,
    ) -> Result<Self, Error> {
        let index =
            |case: Precedent| set_of(domain, &case.id, &case.factors).map(|set| (case, set));
        Ok(CaseBase { domain, cases: precedents.into_iter().map(index).collect::<Result<_, _>>()? })
    }

    /// The cases, in the order given.
    pub fn precedents(&self) -> impl ExactSizeIterator<Item = &Precedent> {
        self.cases.iter().map(|(precedent, _)| precedent)
    }

    /// The most on-point precedents for `side`, given the ids or names of a problem's factors.
    ///
    /// A side can cite a case that it won and that shares a factor in its favour. Such a case is
    /// most on point unless another shares all that it does and more. Those that no counterexample
    /// trumps come first, then those that share most, then those with fewest distinctions.
    pub fn compare(
        &self,
        problem: impl IntoIterator<Item = impl AsRef<str>>,
        side: Side,
    ) -> Result<Vec<Analogy<'_>>, Error> {
        let problem = set_of(self.domain, "the problem", problem)?;
        let shared = self.cases.iter().map(|(_, factors)| factors & &problem).collect();
        let comparison = Comparison { base: self, problem, shared };
        let rivals = comparison.most_on_point(side.opponent());
        let best = comparison.most_on_point(side).into_iter();
        let mut analogies: Vec<_> = best.map(|case| comparison.analogy(case, &rivals)).collect();
        analogies.sort_by_key(|analogy| {
            let strongest = analogy.counterexamples.first().map(|counter| counter.strength);
            let is_trumped = strongest == Some(Strength::MoreOnPoint);
            (is_trumped, Reverse(analogy.shared.len()), analogy.distinctions.len())
        });
        Ok(analogies)
    }
}

/// One problem beside every case. Cases are known by their positions in the base.
struct Comparison<'a> {
    base: &'a CaseBase<'a>,
    problem: Set,
    shared: Vec<Set>,
}

impl<'a> Comparison<'a> {
    fn factor(&self, at: usize) -> &'a Factor {
        &self.base.domain.factors()[at]
    }

    fn factors(&self, set: &Set) -> Vec<&'a Factor> {
        set.iter().map(|&at| self.factor(at)).collect()
    }

    fn won_by(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.shared.len()).filter(move |&case| self.base.cases[case].0.winner == side)
    }

    fn most_on_point(&self, side: Side) -> Set {
        let is_citable =
            |&case: &usize| self.shared[case].iter().any(|&at| self.factor(at).side == side);
        let mut citable: Vec<usize> = self.won_by(side).filter(is_citable).collect();
        citable.sort_by_key(|&case| Reverse(self.shared[case].len()));
        let mut widest: BTreeSet<&Set> = BTreeSet::new();
        citable.retain(|&case| {
            let shared = &self.shared[case];
            let is_outdone =
                widest.iter().any(|&other| other != shared && other.is_superset(shared));
            widest.extend((!is_outdone).then_some(shared));
            !is_outdone
        });
        citable.into_iter().collect()
    }

    fn distinguishing(&self, case: usize) -> impl Iterator<Item = usize> {
        let (precedent, factors) = &self.base.cases[case];
        let weakens =
            |at: &usize| factors.contains(at) == (self.factor(*at).side == precedent.winner);
        factors.symmetric_difference(&self.problem).copied().filter(weakens)
    }

    fn distinction(&self, case: usize, at: usize) -> Distinction<'a> {
        let (domain, factor) = (self.base.domain, self.factor(at));
        let in_problem = self.problem.contains(&at);
        let others =
            self.factors(if in_problem { &self.base.cases[case].1 } else { &self.problem });
        let issues_of = |factor: &'a Factor| factor.issues.iter().filter_map(|id| domain.issue(id));
        let above = |issue: &'a Issue| domain.issue(issue.parent.as_ref()?);
        let alike = |issue: &'a Issue| -> Vec<&'a Factor> {
            let is_under =
                |own| std::iter::successors(Some(own), |&i| above(i)).any(|i| i == issue);
            let is_alike =
                |other: &&'a Factor| other.side == factor.side && issues_of(other).any(is_under);
            others.iter().copied().filter(is_alike).collect()
        };
        // Every factor bears on the topmost issue, so a likeness there says nothing.
        let broader = issues_of(factor).filter_map(above).filter(|issue| issue.parent.is_some());
        let mut likenesses = issues_of(factor).chain(broader).map(|issue| (issue, alike(issue)));
        Distinction {
            factor,
            in_problem,
            stress: issues_of(factor).filter(|issue| alike(issue).is_empty()).collect(),
            play_down: likenesses.find(|(_, factors)| !factors.is_empty()),
        }
    }

    fn analogy(&self, case: usize, rivals: &Set) -> Analogy<'a> {
        let (precedent, cited) = (&self.base.cases[case].0, &self.shared[case]);
        let counterexample = |other: usize| {
            let shared = &self.shared[other];
            let helps = |&at: &usize| self.factor(at).side == precedent.winner;
            let strength = if shared == cited {
                Strength::AsOnPoint
            } else if shared.is_superset(cited) {
                Strength::MoreOnPoint
            } else if rivals.contains(&other) && shared.intersection(cited).any(helps) {
                Strength::Partial
            } else {
                return None;
            };
            Some(Counterexample {
                precedent: &self.base.cases[other].0,
                strength,
                shared: self.factors(shared),
                distinctions: self.distinguishing(other).map(|at| self.factor(at)).collect(),
            })
        };
        let mut counterexamples: Vec<_> =
            self.won_by(precedent.winner.opponent()).filter_map(counterexample).collect();
        counterexamples.sort_by_key(|counter| {
            (counter.strength, Reverse(counter.shared.len()), counter.distinctions.len())
        });
        let distinctions = self.distinguishing(case).map(|at| self.distinction(case, at)).collect();
        Analogy { precedent, shared: self.factors(cited), distinctions, counterexamples }
    }
}
