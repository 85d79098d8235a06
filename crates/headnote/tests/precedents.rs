//! Domains and the comparison of cases: invented cases worked out beforehand, and properties.

use std::collections::BTreeSet;

use headnote::factors::Side::{Defendant, Plaintiff};
use headnote::factors::{Analogy, CaseBase, Domain, Factor, Precedent, Side, Strength};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn base(cases: &[(&str, Side, &str)]) -> CaseBase<'static> {
    let case =
        |&(id, winner, factors): &(&str, _, &str)| Precedent::new(id, winner, factors.split(' '));
    CaseBase::new(Domain::trade_secrets(), cases.iter().map(case)).unwrap()
}

fn ids<'a>(factors: &[&'a Factor]) -> Vec<&'a str> {
    factors.iter().map(|factor| &*factor.id).collect()
}

fn names<'a>(analogies: &[Analogy<'a>]) -> Vec<&'a str> {
    analogies.iter().map(|analogy| &*analogy.precedent.id).collect()
}

#[test]
fn on_pointness_is_inclusion_and_not_a_count() {
    let base = base(&[
        ("within", Plaintiff, "F6 F21"),
        ("wide", Plaintiff, "F1 F6 F21"),
        ("apart", Plaintiff, "F15 F4"),
        ("nothing helpful", Plaintiff, "F16 F22"),
        ("lost", Defendant, "F6 F19"),
    ]);
    let problem = ["F1", "f6", "unique-product", "F16", "F21"];
    assert_eq!(names(&base.compare(problem, Plaintiff).unwrap()), ["wide", "apart"]);
    assert!(base.compare(problem, Defendant).unwrap().is_empty());
}

#[test]
fn counterexamples_are_graded_and_a_trumped_case_comes_last() {
    let base = base(&[
        ("trumped", Plaintiff, "F6 F21"),
        ("safe", Plaintiff, "F15"),
        ("part", Defendant, "F6 F16"),
        ("same", Defendant, "F6 F21 F27"),
        ("more", Defendant, "F1 F6 F21"),
        ("unrelated", Defendant, "F1 F16"),
    ]);
    let analogies = base.compare(["F1", "F6", "F15", "F16", "F21"], Plaintiff).unwrap();
    assert_eq!(names(&analogies), ["safe", "trumped"]);
    let found = analogies[1].counterexamples.iter().map(|c| (&*c.precedent.id, c.strength));
    assert_eq!(
        found.collect::<Vec<_>>(),
        [
            ("more", Strength::MoreOnPoint),
            ("same", Strength::AsOnPoint),
            ("part", Strength::Partial)
        ]
    );
    assert_eq!(analogies[1].argument().rebut[2], "Unlike more, this case has F15 unique-product.");
}

#[test]
fn issues_say_which_distinctions_to_stress_and_which_to_play_down() {
    let base = base(&[("Orla", Plaintiff, "F6 F12 F15 F16 F21 F22")]);
    let problem = ["F1", "F6", "F8", "F13", "F24"];
    let analogy = &base.compare(problem, Plaintiff).unwrap()[0];
    let found = analogy.distinctions.iter().map(|d| {
        let stress: Vec<_> = d.stress.iter().map(|issue| &*issue.id).collect();
        let play_down =
            d.play_down.iter().map(|(on, by)| format!("{} {}", on.id, ids(by).join(" ")));
        format!("{} [{}] [{}]", d.factor.id, stress.join(" "), play_down.collect::<String>())
    });
    assert_eq!(
        found.collect::<Vec<_>>(),
        [
            "F1 [relationship] []",
            "F12 [] [secrecy F6]",
            "F15 [] [value F8]",
            "F21 [] [relationship F13]",
            "F22 [improper-means] [misappropriation F8 F13]",
            "F24 [] [value F16]",
        ]
    );
    let argument = analogy.argument();
    assert_eq!(argument.distinguish[1], "Only Orla has F12 outsider-disclosures-restricted.");
    assert_eq!(argument.rebut[0], "F1 has no counterpart in Orla, so that distinction stands.");
}

#[test]
fn each_decided_case_is_its_own_best_precedent() {
    let base = CaseBase::trade_secrets();
    assert_eq!((base.precedents().len(), Domain::trade_secrets().factors().len()), (11, 26));
    for case in base.precedents() {
        let best = &base.compare(&case.factors, case.winner).unwrap()[0];
        assert_eq!((best.precedent, best.distinctions.len()), (case, 0));
    }
}

#[test]
fn a_faulty_domain_is_refused_with_its_line() {
    for (row, fault) in [
        ("factor | F1 | a | judge | top | A.", "\"judge\" is not a side"),
        ("factor | F1 | a | p | other | A.", "no earlier row defines the issue \"other\""),
        ("issue | loop | loop | whether", "no earlier row defines the issue \"loop\""),
        ("issue | TOP | | whether", "defined twice"),
        ("factor | F1", "expected"),
    ] {
        let text = format!("\u{feff}issue | top | | whether\r\n\r\n{row}");
        let message = text.parse::<Domain>().unwrap_err().to_string();
        assert!(message.starts_with("line 3: ") && message.contains(fault), "{message}");
    }
}

/// Some of the first eight factors, so that cases often overlap.
fn factors() -> impl Strategy<Value = BTreeSet<String>> {
    prop::collection::btree_set((1..=8).prop_map(|number| format!("F{number}")), 0..7)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn comparisons_follow_the_definitions(
        problem in factors(),
        cases in prop::collection::vec((0..2_usize, factors()), 0..12),
        side in prop::sample::select(&Side::BOTH[..]),
    ) {
        let domain = Domain::trade_secrets();
        let precedents = (0..).zip(&cases).map(|(at, (winner, factors))| {
            Precedent::new(format!("{at}"), Side::BOTH[*winner], factors)
        });
        let base = CaseBase::new(domain, precedents).unwrap();
        let own = |case: &Precedent| BTreeSet::from_iter(case.factors.clone());
        let shared = |case: &Precedent| &own(case) & &problem;
        let helps = |id: &String| domain.factor(id).unwrap().side == side;
        let citable: Vec<_> =
            base.precedents().filter(|c| c.winner == side && shared(c).iter().any(helps)).collect();
        let outdoes = |a: &Precedent, b: &Precedent| shared(a) != shared(b) && shared(a).is_superset(&shared(b));
        let best = citable.iter().filter(|case| !citable.iter().any(|other| outdoes(other, case)));

        let analogies = base.compare(&problem, side).unwrap();
        prop_assert_eq!(BTreeSet::from_iter(names(&analogies)), best.map(|case| &*case.id).collect());
        for analogy in &analogies {
            let case = analogy.precedent;
            prop_assert_eq!(ids(&analogy.shared), Vec::from_iter(shared(case)));

            let lost = (&own(case) - &problem).into_iter().filter(helps);
            let gained = (&problem - &own(case)).into_iter().filter(|id| !helps(id));
            let found = analogy.distinctions.iter().map(|d| d.factor.id.clone());
            prop_assert_eq!(BTreeSet::from_iter(found), lost.chain(gained).collect());
            prop_assert!(analogy.distinctions.iter().all(|d| !d.stress.is_empty() || d.play_down.is_some()));

            for other in base.precedents() {
                let listed = analogy.counterexamples.iter().find(|c| c.precedent == other);
                let strength = listed.map(|counter| counter.strength);
                let is_rival = other.winner != side;
                prop_assert!(is_rival || strength.is_none());
                prop_assert_eq!(strength == Some(Strength::MoreOnPoint), is_rival && outdoes(other, case));
                prop_assert_eq!(strength == Some(Strength::AsOnPoint), is_rival && shared(other) == shared(case));
            }
        }
    }
}
