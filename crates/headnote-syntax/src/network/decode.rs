//! Eisner's algorithm: the best projective tree with one root.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

const LANES: usize = 8;

/// Scores of spans, by one end and then the other. Cells that are no span hold negative infinity,
/// so a sum may read a whole vector past its range.
struct Chart {
    cells: Vec<f32>,
    stride: usize,
}

impl Chart {
    fn new(words: usize) -> Chart {
        let stride = words + LANES + 1;
        Chart { cells: vec![f32::NEG_INFINITY; stride * words], stride }
    }

    #[inline(always)]
    fn from(&self, row: usize, column: usize) -> &[f32] {
        &self.cells[row * self.stride + column..]
    }

    #[inline(always)]
    fn set(&mut self, row: usize, column: usize, score: f32) {
        self.cells[row * self.stride + column] = score;
    }
}

#[inline(always)]
fn best_sum<S: Simd>(simd: S, left: &[f32], right: &[f32], length: usize) -> f32 {
    let padded = length.next_multiple_of(LANES);
    let mut best = f32x8::splat(simd, f32::NEG_INFINITY);
    for (left, right) in left[..padded].chunks_exact(LANES).zip(right[..padded].chunks_exact(LANES))
    {
        best = best.max(f32x8::from_slice(simd, left) + f32x8::from_slice(simd, right));
    }
    best.reduce_max()
}

/// The index of the first greatest value.
pub(super) fn argmax(values: impl Iterator<Item = f32>) -> usize {
    let better = |best: (usize, f32), next: (usize, f32)| if next.1 > best.1 { next } else { best };
    values.enumerate().reduce(better).map_or(0, |(at, _)| at)
}

fn best_split(left: &[f32], right: &[f32], length: usize) -> usize {
    argmax(left.iter().zip(right).take(length).map(|(left, right)| left + right))
}

/// Each word's head. Row `w` of `scores` scores the root, then each word, as the head of word `w`.
#[inline(always)]
pub(super) fn heads<S: Simd>(simd: S, scores: &[f32], words: usize) -> Vec<Option<usize>> {
    let arc = |dependent: usize, head: usize| scores[dependent * (words + 1) + head + 1];
    // Whole spans headed at their left or right end, each kept by start and by end.
    let [mut left_by_start, mut left_by_end, mut right_by_start, mut right_by_end] =
        std::array::from_fn(|_| Chart::new(words));
    // Spans whose ends are joined by an arc, kept by the arc's head.
    let (mut rightward, mut leftward) = (Chart::new(words), Chart::new(words));
    for width in 0..words {
        for (start, end) in (width..words).enumerate() {
            let (mut left, mut right) = (0.0, 0.0);
            if width > 0 {
                let halves = (left_by_start.from(start, start), right_by_end.from(end, start + 1));
                let inside = best_sum(simd, halves.0, halves.1, width);
                rightward.set(start, end, inside + arc(end, start));
                leftward.set(end, start, inside + arc(start, end));
                left = best_sum(
                    simd,
                    rightward.from(start, start + 1),
                    left_by_end.from(end, start + 1),
                    width,
                );
                right = best_sum(
                    simd,
                    right_by_start.from(start, start),
                    leftward.from(end, start),
                    width,
                );
            }
            left_by_start.set(start, end, left);
            left_by_end.set(end, start, left);
            right_by_start.set(start, end, right);
            right_by_end.set(end, start, right);
        }
    }

    let as_root = |word: usize| {
        scores[word * (words + 1)]
            + right_by_start.from(0, word)[0]
            + left_by_end.from(words - 1, word)[0]
    };
    let root = argmax((0..words).map(as_root));
    let mut heads = vec![None; words];
    // Each entry is a head and the far end of a whole span that it governs.
    let mut pending = vec![(root, 0), (root, words.saturating_sub(1))];
    while let Some((head, edge)) = pending.pop() {
        let width = head.abs_diff(edge);
        if width == 0 {
            continue;
        }
        let dependent = if head < edge {
            head + 1
                + best_split(
                    rightward.from(head, head + 1),
                    left_by_end.from(edge, head + 1),
                    width,
                )
        } else {
            edge + best_split(right_by_start.from(edge, edge), leftward.from(head, edge), width)
        };
        heads[dependent] = Some(head);
        let (start, end) = (head.min(dependent), head.max(dependent));
        let middle = start
            + best_split(
                left_by_start.from(start, start),
                right_by_end.from(end, start + 1),
                end - start,
            );
        pending.extend([(dependent, edge), (start, middle), (end, middle + 1)]);
    }
    heads
}
