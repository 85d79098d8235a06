//! Puts a page's pieces of text in reading order.

use super::glyphs::{Sheet, WORD_GAP};
use crate::pages::{Line, NUMBERED_LINES, furniture};

/// The pieces that share a line, from the left.
type Row = Vec<Line>;

/// The fewest full lines in the first of two columns.
const COLUMN_LINES: usize = 5;

/// The lines of each column of each page, without running heads.
pub(super) fn columns(sheets: Vec<Sheet>) -> Vec<Vec<Line>> {
    let (pages, rules): (Vec<_>, Vec<_>) = sheets.into_iter().map(rows_and_rules).unzip();
    let lines: Vec<Vec<_>> =
        pages.iter().map(|rows| rows.iter().map(|row| line(row)).collect()).collect();
    let mut columns = Vec::new();
    for ((mut page, rules), body) in pages.into_iter().zip(rules).zip(furniture::bodies(&lines)) {
        for column in split(page.drain(body).collect()) {
            columns.push(with_rules(column.iter().map(|row| line(row)).collect(), &rules));
        }
    }
    columns
}

fn rows_and_rules(sheet: Sheet) -> (Vec<Row>, Vec<Line>) {
    // Text that runs another way than most is a stamp in the margin.
    let letters = |pieces: &Vec<Line>| pieces.iter().map(|piece| piece.text.len()).sum::<usize>();
    let mut pieces = sheet.pieces.into_iter().max_by_key(letters).unwrap_or_default();
    for piece in &mut pieces {
        piece.text.truncate(piece.text.trim_end().len());
    }
    pieces.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    remove_line_numbers(&mut pieces);
    (rows(pieces), sheet.rules)
}

/// Removes the numbers down the margin of pleading paper.
fn remove_line_numbers(pieces: &mut Vec<Line>) {
    let number = |piece: &Line| piece.text.parse::<u8>().ok();
    let long = pieces.iter().filter(|piece| piece.text.len() > 20);
    let mut lefts: Vec<_> = long.map(|piece| piece.left).collect();
    lefts.sort_by(f32::total_cmp);
    let margin = lefts.get(lefts.len() / 4).copied().unwrap_or(f32::MAX);
    let is_outside = |piece: &Line| piece.right < margin && number(piece).is_some();
    let numbers: Vec<_> = pieces.iter().filter(|piece| is_outside(piece)).map(number).collect();
    let in_turn = numbers.iter().zip(1..=u8::MAX).take_while(|(own, next)| **own == Some(*next));
    if in_turn.count() >= NUMBERED_LINES {
        pieces.retain(|piece| !is_outside(piece));
    }
}

/// Groups pieces, which come from the top down, into rows. A raised mark joins the row below it.
fn rows(pieces: Vec<Line>) -> Vec<Row> {
    let (mut rows, mut baseline, mut size) = (Vec::<Row>::new(), 0f32, 0f32);
    for piece in pieces {
        let reach = 0.55 * size.max(piece.size).min(2.0 * size.min(piece.size));
        let is_new = rows.is_empty() || piece.baseline - baseline > reach;
        if is_new || piece.size > size {
            (baseline, size) = (piece.baseline, piece.size);
        }
        match rows.last_mut() {
            Some(row) if !is_new => row.push(piece),
            _ => rows.push(vec![piece]),
        }
    }
    for row in &mut rows {
        row.sort_by(|a, b| a.left.total_cmp(&b.left));
        // Bold can be faked by printing twice.
        row.dedup_by(|a, b| a.text == b.text && a.left - b.left < 0.15 * a.size);
    }
    rows
}

/// A row as one line, with raised numbers in brackets.
fn line(row: &[Line]) -> Line {
    let Some(main) = row.iter().max_by_key(|piece| piece.text.len()) else {
        return Line::default();
    };
    // Small capitals share the baseline with their larger initials.
    let level = row.iter().filter(|piece| (piece.baseline - main.baseline).abs() < 0.1 * main.size);
    let is_capitals = !main.text.contains(char::is_lowercase);
    let size = level.filter(|_| is_capitals).fold(main.size, |size, piece| size.max(piece.size));
    let mut line =
        Line { text: String::new(), left: row[0].left, right: row[0].left, size, ..*main };
    for piece in row {
        let is_mark = piece.baseline < main.baseline - 0.15 * size
            && piece.text.len() <= 3
            && piece.text.bytes().all(|byte| byte.is_ascii_digit());
        if piece.left - line.right > WORD_GAP * size.min(piece.size) && !is_mark {
            line.text.push(' ');
        }
        line.text.extend(if is_mark { ["[", &piece.text, "]"] } else { ["", &piece.text, ""] });
        line.right = line.right.max(piece.right);
    }
    line
}

/// A page's rows as one column, or as two between the rows that span both.
fn split(page: Vec<Row>) -> Vec<Vec<Row>> {
    let Some(gutter) = gutter(&page) else { return vec![page] };
    let (mut columns, mut sides) = (Vec::new(), [Vec::new(), Vec::new()]);
    let mut spanning = Vec::new();
    let regrouped = |mut pieces: Vec<Line>| {
        pieces.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
        rows(pieces)
    };
    for row in page {
        if crosses(&row, gutter) {
            columns.extend(std::mem::take(&mut sides).map(regrouped));
            spanning.push(row);
        } else {
            columns.push(std::mem::take(&mut spanning));
            row.into_iter().for_each(|piece| sides[usize::from(piece.left > gutter)].push(piece));
        }
    }
    columns.push(spanning);
    columns.extend(sides.map(regrouped));
    columns.retain(|column| !column.is_empty());
    columns
}

fn crosses(row: &[Line], x: f32) -> bool {
    row.iter().any(|piece| piece.left <= x && x <= piece.right)
}

/// The middle of the space between two columns.
fn gutter(page: &[Row]) -> Option<f32> {
    let pieces = || page.iter().flatten();
    let left = pieces().map(|piece| piece.left).reduce(f32::min)?;
    let width = pieces().map(|piece| piece.right).reduce(f32::max)? - left;
    let places = (-8..=8).map(|step| left + width * (0.5 + step as f32 / 100.0));
    let crossings = |&x: &f32| page.iter().filter(|row| crosses(row, x)).count();
    let gutter = places.min_by_key(crossings)?;
    let full = pieces().filter(|piece| piece.right - piece.left > 0.35 * width);
    let on_left = full.clone().filter(|piece| piece.right < gutter).count();
    let on_right = full.filter(|piece| piece.left > gutter).count();
    (on_left >= COLUMN_LINES && on_right >= COLUMN_LINES / 2).then_some(gutter)
}

/// Adds the drawn rules that stand between a column's lines, and do not underline words.
fn with_rules(mut lines: Vec<Line>, rules: &[Line]) -> Vec<Line> {
    let left = lines.iter().fold(f32::MAX, |left, line| left.min(line.left));
    let right = lines.iter().fold(f32::MIN, |right, line| right.max(line.right));
    let between = |rule: &Line| {
        let below = lines.partition_point(|line| line.baseline < rule.baseline);
        let (above, below) = (lines.get(below.checked_sub(1)?)?, lines.get(below)?);
        let is_clear = rule.baseline - above.baseline > 0.35 * above.size
            && below.baseline - rule.baseline > 0.6 * below.size;
        (is_clear && rule.left < right && rule.right > left)
            .then(|| Line { size: above.size, ..rule.clone() })
    };
    let rules: Vec<_> = rules.iter().filter_map(between).collect();
    lines.extend(rules);
    lines.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    lines
}
