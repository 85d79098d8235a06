//! Each label of each of the eight features, on invented text and through the real splitter and parser.

use std::fmt::Debug;

use headnote::interpret::*;
use headnote::learn::eval::{Confusion, KappaWeights};
use headnote::learn::ndarray::array;
use headnote::{Document, Opinion};

const PROVISION: &str = "A person may not operate a vehicle within a refuge.";

fn cited(citation: &str) -> Query {
    Query::new("vehicle", PROVISION).unwrap().cited_as(citation).unwrap()
}

/// The label of the last sentence with the term in each text.
fn check_with<L: PartialEq + Debug>(
    query: &Query,
    feature: impl Fn(&Passage) -> L,
    cases: &[(L, &str)],
) {
    let faults = cases.iter().filter_map(|(expected, text)| {
        let mut document = Document::new("case", *text);
        document.case.name = Some("United States v. Harlow".into());
        let found = feature(&query.passages(&Opinion::new(&document)).last().unwrap());
        (found != *expected).then(|| format!("{found:?}, not {expected:?}: {text}"))
    });
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

fn check<L: PartialEq + Debug>(feature: impl Fn(&Passage) -> L, cases: &[(L, &str)]) {
    check_with(&cited("16 U.S.C. § 9901(a)(1)"), feature, cases);
}

#[test]
fn source() {
    use Source::*;
    let after = |sentences: usize| {
        format!("See 16 U.S.C. § 9901(a)(1). {}It is a vehicle.", "We go on. ".repeat(sentences))
    };
    let resolved = format!(
        "See 16 U.S.C. § 9901. {}Under § 9901(a)(1) it is a vehicle.",
        "We go on. ".repeat(12)
    );
    check(
        Source::of,
        &[
            (Some(SameProvision), &after(9)),
            (Some(SameProvision), &resolved),
            (Some(SameProvision), "It is a vehicle. 16 U.S.C. § 9901(a)."),
            (Some(SameProvision), "It is a vehicle. 16 U.S.C. § 9901(a)(1)(B)."),
            (Some(SameSection), "It is a vehicle. 16 U.S.C. § 9901."),
            (Some(SameSection), "It is a vehicle. 16 U.S.C. § 9901(b)."),
            (Some(DifferentSection), &after(10)),
            (Some(DifferentSection), "It is a vehicle. 49 U.S.C. § 9901(a)(1)."),
            (Some(DifferentJurisdiction), "It is a vehicle. Cal. Veh. Code § 670."),
        ],
    );
    check_with(
        &cited("16 U.S.C. § 9901"),
        Source::of,
        &[(Some(SameProvision), "It is a vehicle. 16 U.S.C. § 9901.")],
    );
    check_with(
        &cited("50 C.F.R. § 990.2(a)"),
        Source::of,
        &[(Some(SameSection), "It is a vehicle. 50 CFR 990.2(c).")],
    );
    check_with(
        &cited("Cal. Veh. Code § 670"),
        Source::of,
        &[
            (Some(SameProvision), "It is a vehicle. Cal. Veh. Code § 670."),
            (Some(DifferentJurisdiction), "It is a vehicle. 16 U.S.C. § 670."),
        ],
    );
    check_with(&Query::new("vehicle", PROVISION).unwrap(), Source::of, &[(None, &after(0))]);
}

#[test]
fn semantic_similarity() {
    use Similarity::*;
    check(
        Similarity::of,
        &[
            (Same, "A fund is a vehicle for saving. 16 U.S.C. § 9901(a)(1)."),
            (Similar, "He operated the vehicle in the refuge."),
            (
                Related,
                "The vehicle was seen near the refuge by a ranger on patrol, who photographed its trailer, tires and cargo.",
            ),
            (Different, "A pooled investment vehicle collects money from wealthy subscribers."),
        ],
    );
    assert_eq!([0.51, 0.5, 0.25].map(Similarity::from_cosine), [Similar, Related, Different]);
}

#[test]
fn syntactic_importance() {
    use Importance::*;
    check(
        Importance::of,
        &[
            (Dominant, "An airboat with a large engine is a vehicle."),
            (Important, "The ranger stopped the vehicle."),
            (
                NotImportant,
                "The lane where no vehicles are parked was paved during the first week.",
            ),
        ],
    );
    assert_eq!([0.51, 0.5, 0.2].map(Importance::from_ratio), [Dominant, Important, NotImportant]);
}

#[test]
fn structural_placement() {
    use Placement::*;
    check(
        Placement::of,
        &[
            (QuotedExpression, "The Act bars “any vehicle” from the marsh."),
            (QuotedExpression, "The sign said, \"No 'vehicles' past this gate.\""),
            (
                Citation,
                "The judge wrote: “The gate was open. The vehicle passed through it. Nobody saw.”",
            ),
            (Heading, "We turn to the merits.\nA. The Meaning of “Vehicle”\nThe Act is silent."),
            (
                Heading,
                "We turn to the merits.\n\nII. A canoe is not a vehicle.\n\nThe Act is silent.",
            ),
            (Footnote, "We affirm.\n[5] The point is waived. Nor is it a “vehicle” in any case."),
            (Footnote, "We affirm the judgment.\n5 . The point is waived. Nor is it a vehicle."),
            (Standard, "The ranger's vehicle blocked the owners' gate."),
            (
                Standard,
                "We turn to the merits.\n(a) A person may not operate a vehicle within a refuge.",
            ),
            (Standard, "She testified:\nQ. Where was the vehicle?"),
        ],
    );
}

#[test]
fn rhetorical_role() {
    use Role::*;
    check(
        Role::of,
        &[
            (
                Application,
                "Here, the evidence is sufficient to satisfy that standard, and the vehicle qualifies.",
            ),
            (Applicability, "The exception for a vehicle does not apply to this case."),
            (Fact, "On May 3, 2019, he parked his vehicle and walked to the marsh."),
            (Interpretation, "Congress intended the term vehicle to have its ordinary meaning."),
            (Law, "A court may grant relief only if the owner of a vehicle shows good cause."),
            (
                Explanation,
                "A vehicle is a type of device that is typically used and generally known as a system.",
            ),
            (
                Reasoning,
                "That argument would make little sense, because a vehicle would never be needed.",
            ),
            (Holding, "Accordingly, we reverse the judgment forfeiting the vehicle."),
            (Other, "See Vehicle Rentals, Inc. v. Jarrow, 912 F.3d 101, 104 (4th Cir. 2019)."),
        ],
    );
}

#[test]
fn attribution() {
    use Attribution::*;
    check(
        Attribution::of,
        &[
            (
                Legislator,
                "Under 16 U.S.C. § 9901(a), “A person may not operate a vehicle within a refuge.”",
            ),
            (
                Legislator,
                "“A person may not operate a vehicle within a refuge.” 16 U.S.C. § 9901(a).",
            ),
            (
                Legislator,
                "The ban is in 16 U.S.C. § 9901(a), which reads:\nA person may not operate a vehicle.",
            ),
            (Legislator, "The statute provides that no vehicle may enter."),
            (
                Party,
                "Plaintiff argues that a canoe, which has neither an engine nor wheels, is not a vehicle.",
            ),
            (
                Party,
                "Relying on an old dictionary, Acme contends, as it did below, that the word covers any vehicle.",
            ),
            (Party, "Harlow says that a sled is a vehicle."),
            (Party, "According to the defendants, a drone is a vehicle."),
            (Party, "We reject the government's argument that a wheelchair is a vehicle."),
            (Witness, "The witness stated that the vehicle was moving."),
            (Witness, "Ms. Amadi testified that she saw the vehicle."),
            (Expert, "The government's expert testified that an airboat is a vehicle."),
            (Expert, "Dr. Keel explained that such a vehicle cuts deep ruts."),
            (Judge, "Although plaintiff argues otherwise, a canoe is not a vehicle."),
            (Judge, "The district court concluded that the cart was a vehicle."),
            (Judge, "The defendant drove the vehicle."),
        ],
    );
}

#[test]
fn assignment_and_contrast() {
    use Assignment::*;
    check(
        Assignment::of,
        &[
            (OtherIsCase, "A cart may be a vehicle."),
            (OtherIsCase, "An airboat qualifies as a vehicle."),
            (OtherIsCase, "A sled is considered a vehicle."),
            (OtherIsCase, "The term “vehicle” includes motorboats."),
            (OtherIsCase, "A tractor falls within the definition of vehicle."),
            (TermIsCase, "A vehicle can be a weapon."),
            (TermIsCase, "A vehicle is a kind of machine."),
            (Same, "We have held that a truck is a vehicle."),
            (Same, "The word “vehicle” means a conveyance."),
            (Same, "The manual defines a vehicle as any wheeled machine."),
            (NotSame, "A canoe is not a vehicle."),
            (
                NotSame,
                "A canoe that has no motor, and that its owner must paddle across the marsh, does not qualify as a vehicle under 16 U.S.C. § 9901(a).",
            ),
            (NotSame, "A truck is a vehicle, but a statue cannot be said to be a vehicle."),
            (NotSame, "No kite is a vehicle."),
            (Same, "Although he did not see the sign, his sled is a vehicle."),
            (None, "He did not stop the vehicle."),
            (None, "The map was in the vehicle."),
            (None, "The vehicle was red."),
        ],
    );
}

#[test]
fn feature_assignment() {
    use FeatureAssignment::*;
    check(
        FeatureAssignment::of,
        &[
            (TermIsFeature, "The ranger concedes that the station has a vehicle."),
            (OtherIsFeature, "A vehicle, in the ordinary sense, has an engine."),
            (None, "The vehicle has stopped."),
            (None, "He has sold the vehicle."),
        ],
    );
}

#[test]
fn the_papers_table_of_two_annotators_gives_its_kappa() {
    let table = array![[19, 1, 1, 0], [15, 12, 9, 1], [2, 27, 105, 11], [0, 0, 4, 36]];
    let confusion = Confusion::from_counts(table).unwrap();
    assert_eq!(
        format!("{:.2} {:.3}", confusion.kappa(KappaWeights::Linear), confusion.accuracy()),
        "0.66 0.708"
    );
}
