//! What holds for any input.

use headnote_cite::{Citation, Escape, Extractor, Provision, annotate, authorities};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

/// Pieces of citations, to be thrown together.
const PIECES: &str = "Arden|v.|Bellows|Inc.|In re|,|;|.|(|)|[|]|§|§§|¶|section|of|the|title|art.|IV|\
    Act|Code|Const.|Rule|R.|Tex.|U.S.C.|C.F.R.|F.3d|U.S.|S. Ct.|WL|Stat.|Pub. L.|Id.|id.|supra|at|\
    712|204|18|1|2013|l|2000e-3|1.263(a)-4|(a)|(l)|(2d Cir. 2013)|-|–|—|*12|and|to|et seq.|note|\
    subd.|No.|Compl.|é|’|“|\u{a0}|\n|&|712 F.3d 204|18 U.S.C. § 1030|Arden v. Bellows,|(quoting";

fn jumble() -> impl Strategy<Value = String> {
    let piece = prop::sample::select(PIECES.split('|').collect::<Vec<_>>());
    prop::collection::vec((piece, prop::sample::select(&[" ", " ", ""])), 0..40)
        .prop_map(|pieces| pieces.into_iter().flat_map(<[_; 2]>::from).collect())
}

fn standard_provision() -> impl Strategy<Value = String> {
    let path = r"(\([a-k]\)(\([1-9][0-9]?\)(\([A-H]\)(\((i|ii|iv|ix)\))?)?)?)?";
    let forms = [
        r"[1-4][0-9] U\.S\.C\.( app\.)? § [1-9][0-9]{0,3}([a-kA-K](-[1-9])?)?PATH( note| et seq\.)?",
        r"[1-4][0-9] U\.S\.C\. §§ [1-4][0-9]{2}–[5-9][0-9]{2}",
        r"[1-4][0-9] U\.S\.C\. § [1-9][0-9]\([a-c]\)–\([d-k]\)",
        r"[1-4][0-9] C\.F\.R\. § [1-9][0-9]{0,2}\.[1-9][0-9]?((\([a-k]\))?-[1-9])?PATH",
        r"[1-4][0-9] C\.F\.R\. pt\. [1-9][0-9]{0,2}",
        r"(Tenn\. Code Ann\.|N\.C\. Gen\. Stat\.) § [1-9][0-9]-[1-9]-[1-9][0-9]{2}PATH",
        r"(Cal\. Penal Code|N\.Y\. Gen\. Bus\. Law|Clayton Act) § [1-9][0-9]{0,2}PATH",
        r"(Mass\. Gen\. Laws ch\.|Del\. Code Ann\. tit\.) [1-9][0-9], § [1-9][0-9]PATH",
        r"720 Ill\. Comp\. Stat\. 5/[1-9][0-9]-[1-9]PATH",
        r"U\.S\. Const\. (art|amend)\. (I|IV|XIV)(, § [1-9](, cl\. [1-9])?)?",
        r"Fed\. R\. (Civ\. P\.|Evid\.) [1-9][0-9]PATH",
        r"U\.S\.S\.G\. § [1-8][A-K][1-9]\.[1-9]PATH",
        r"Pub\. L\. No\. 10[0-9]-[1-9][0-9]{1,2}(, § [1-9][0-9]PATH)?",
        r"[1-9][0-9] (Stat\.|Fed\. Reg\.) [1-9][0-9]{0,4}",
    ];
    prop::string::string_regex(&forms.join("|").replace("PATH", path)).unwrap()
}

/// The records without what depends on the layout of the text.
fn meanings(text: &str) -> Vec<Value> {
    let meaning = |citation: &Citation| {
        let mut record = serde_json::to_value(citation).unwrap();
        let layout = ["start", "end", "full_start", "full_end", "text"];
        record.as_object_mut().unwrap().retain(|field, _| !layout.contains(&field.as_str()));
        record
    };
    Extractor::new().extract(text).iter().map(meaning).collect()
}

const GAPS: &[&str] = &[" ", " ", "\n", "\r\n", "  ", "\u{a0}"];
const PASSAGE: &str = "See Gale Mfg. Co. v. Hart, 388 U.S. 901, 905, 87 S. Ct. 2090 (1967) (per \
    curiam); Kemp v. Lowell, 61 F. Supp. 2d 10, 12 n.3 (D. Mass. 1999). Id. at 14. It rests on 18 \
    U.S.C. §§ 1341, 1343 (1994), on section 7 of the Clayton Act and on Tex. Penal Code § 16.02(b).";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn spans_and_links_are_sound(text in prop_oneof![9 => jumble(), 1 => any::<String>()]) {
        let citations = Extractor::new().extract(&text);
        let mut last_end = 0;
        for (i, citation) in citations.iter().enumerate() {
            let (span, full) = (citation.span(), citation.full_span());
            prop_assert!(last_end <= span.start && span.start < span.end);
            prop_assert_eq!(text.get(span.clone()), Some(citation.text()));
            prop_assert!(full.start <= span.start && span.end <= full.end && text.get(full).is_some());
            prop_assert!(citation.antecedent() < Some(i) && citation.parallel_to() < Some(i));
            prop_assert!(citation.authority() < Some(citations.len()));
            prop_assert!(!citation.to_string().contains(char::is_control));
            last_end = span.end;
        }
        let grouped: usize = authorities(&citations).iter().map(|a| a.citations().len()).sum();
        prop_assert_eq!(grouped, citations.iter().filter_map(Citation::authority).count());
        let marked = annotate(&text, &citations, Escape::Html, |_| Some(("<b>", "</b>")));
        prop_assert_eq!(marked.replace("<b>", "").replace("</b>", ""), Escape::Html.apply(&text));
    }

    #[test]
    fn a_parsed_provision_contains_itself(text in jumble()) {
        if let Ok(provision) = text.parse::<Provision>() {
            prop_assert!(provision.same_section(&provision) && provision.contains(&provision));
        }
    }

    #[test]
    fn provisions_print_as_they_parse(text in standard_provision()) {
        let provision: Provision = text.parse().unwrap();
        prop_assert_eq!(provision.to_string(), text);
    }

    #[test]
    fn white_space_and_page_marks_change_nothing(
        gaps in prop::collection::vec(prop::sample::select(GAPS), 64),
        mark in 0..64usize,
    ) {
                let text: String = PASSAGE.split(' ').zip(gaps).enumerate()
            .flat_map(|(i, (word, gap))| [word, if i == mark { " *77 " } else { gap }])
            .collect();
        prop_assert_eq!(meanings(&text), meanings(PASSAGE), "{}", text);
    }
}

/// Each of these would take hours if any step were quadratic.
#[test]
fn long_repetitions_finish() {
    let count = |piece: &str| Extractor::new().extract(&piece.repeat(100_000)).len();
    for piece in
        ["Id. ", "Id. (", "§ 1 ", "1 U.S. 1, ", "Arden v. Bellows, 1 F.3d 1 (", "Arden, supra; "]
    {
        assert_eq!(count(piece), 100_000, "{piece}");
    }
    for piece in ["§", "1", "1 ", "A", "A. ", "(", " ", "l1", "v. ", "*1 ", "Section "] {
        assert_eq!(count(piece), 0, "{piece}");
    }
}

#[test]
fn a_chain_of_ids_keeps_its_case() {
    let text = format!("Arden v. Bellows, 712 F.3d 204. {}", "Id. ".repeat(100_000));
    let citations = Extractor::new().extract(&text);
    assert_eq!(citations[100_000].antecedent(), Some(0));
}
