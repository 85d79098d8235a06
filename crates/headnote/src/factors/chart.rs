//! The change that the thesaurus makes to each factor, as a bar chart.

use super::{Counts, Evaluation};

const LEFT: f64 = 60.0;
const TOP: f64 = 70.0;
const PLOT_HEIGHT: f64 = 260.0;
const BAR: f64 = 15.0;
const GROUP: f64 = 5.5 * BAR;

struct Series {
    label: &'static str,
    mode: usize,
    measure: fn(&Counts) -> f64,
    fill: &'static str,
}

const SERIES: [Series; 4] = [
    Series { label: "precision, splits", mode: 1, measure: Counts::precision, fill: "#0072b2" },
    Series { label: "precision, expand", mode: 2, measure: Counts::precision, fill: "#a6cee8" },
    Series { label: "recall, splits", mode: 1, measure: Counts::recall, fill: "#c45500" },
    Series { label: "recall, expand", mode: 2, measure: Counts::recall, fill: "#f5c396" },
];

/// Draws, as SVG, the relative change in each factor's precision and recall by sentence, from
/// each way of using the thesaurus. It takes what [`Builder::evaluate_synonyms`] returns.
///
/// Where the figure without a thesaurus is zero, there is no relative change, and "n/a" stands in.
///
/// ```
/// use headnote::Document;
/// use headnote::factors::{Builder, Markup, thesaurus_chart};
///
/// let text = "[f6 The door was locked. f6] The door was red. ".repeat(5);
/// let cases = [Markup::new().read(Document::new("a", text))?];
/// assert!(thesaurus_chart(&Builder::paper().evaluate_synonyms(&cases)?).contains(">f6<"));
/// # Ok::<(), headnote::factors::Error>(())
/// ```
///
/// [`Builder::evaluate_synonyms`]: super::Builder::evaluate_synonyms
pub fn thesaurus_chart(evaluations: &[Evaluation; 3]) -> String {
    let factors = evaluations[0].factors();
    let change = |factor: usize, series: &Series| {
        let before = (series.measure)(&factors[factor].sentences);
        let after = (series.measure)(&evaluations[series.mode].factors().get(factor)?.sentences);
        (before > 0.0).then(|| 100.0 * (after - before) / before)
    };
    let changes: Vec<_> =
        (0..factors.len()).map(|factor| SERIES.each_ref().map(|s| change(factor, s))).collect();
    let (least, most) = changes
        .iter()
        .flatten()
        .flatten()
        .fold((-1.0_f64, 1.0_f64), |(a, b), &x| (a.min(x), b.max(x)));
    let step = tick_step(most - least);
    let (first, last) = ((least / step).floor() as i32, (most / step).ceil() as i32);
    let y = |percent: f64| {
        TOP + PLOT_HEIGHT * (f64::from(last) - percent / step) / f64::from(last - first)
    };

    let width = (LEFT + GROUP * factors.len() as f64 + 20.0).max(620.0);
    let longest = factors.iter().map(|scores| scores.factor.chars().count()).max().unwrap_or(0);
    let is_slanted = longest > 11;
    let height = TOP + PLOT_HEIGHT + 34.0 + if is_slanted { 5.0 * longest as f64 } else { 0.0 };
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" font-family="sans-serif" font-size="12">"#
        ),
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        format!(
            r#"<text x="{LEFT}" y="24" font-size="15">Relative change from the thesaurus, by sentence</text>"#
        ),
    ];
    for (at, Series { label, fill, .. }) in (0..).zip(&SERIES) {
        let x = LEFT + 138.0 * f64::from(at);
        parts.push(format!(r#"<rect x="{x}" y="38" width="12" height="12" fill="{fill}"/><text x="{}" y="48">{label}</text>"#, x + 17.0));
    }
    for tick in first..=last {
        let percent = f64::from(tick) * step;
        let (y, stroke) = (y(percent), if tick == 0 { "black" } else { "#ddd" });
        parts.push(format!(r#"<path d="M{LEFT} {y:.1}H{}" stroke="{stroke}"/>"#, width - 20.0));
        parts.push(format!(
            r#"<text x="{}" y="{:.1}" text-anchor="end">{percent}%</text>"#,
            LEFT - 6.0,
            y + 4.0
        ));
    }
    let group = (width - LEFT - 20.0) / factors.len() as f64;
    for (at, (scores, changes)) in (0..).zip(factors.iter().zip(changes)) {
        let (middle, name) = (LEFT + group * (f64::from(at) + 0.5), escape(&scores.factor));
        for (place, (Series { label, fill, .. }, change)) in (-2..).zip(SERIES.iter().zip(changes))
        {
            let x = middle + BAR * f64::from(place);
            parts.push(match change {
                Some(change) => format!(
                    r#"<rect x="{x:.1}" y="{:.1}" width="{}" height="{:.1}" fill="{fill}"><title>{name}, {label}: {change:+.1}%</title></rect>"#,
                    y(change.max(0.0)), BAR - 1.0, (y(change) - y(0.0)).abs(),
                ),
                None => format!(r#"<text x="{x:.1}" y="{:.1}" font-size="9">n/a</text>"#, y(0.0) - 3.0),
            });
        }
        let (turn, anchor) = if is_slanted { (-45, "end") } else { (0, "middle") };
        let base = TOP + PLOT_HEIGHT + 20.0;
        parts.push(format!(r#"<text transform="translate({middle:.1} {base}) rotate({turn})" text-anchor="{anchor}">{name}</text>"#));
    }
    parts.join("\n") + "\n</svg>\n"
}

/// The least of 1, 2, 5, 10, 20 and so on that cuts `range` into at most eight.
fn tick_step(range: f64) -> f64 {
    let steps = (0..12).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    steps.into_iter().find(|step| range <= 8.0 * step).unwrap_or(range)
}

fn escape(text: &str) -> String {
    let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(is_forbidden, "\u{fffd}")
}
