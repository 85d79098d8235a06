//! Coordinate descent on the dual of the squared-hinge SVM.
//!
//! Few rows end up with a variable above zero. So the descent works on a small set of rows, and
//! now and then reads the rest in order to call in any that are inside the margin. Each variable
//! also keeps some of its last step, which more than halves the passes on words.

use fastrand::Rng;

use super::LinearSvm;
use crate::{Dataset, Row};

/// The most of its last step that a variable keeps.
const MOMENTUM: f64 = 0.53;
/// The most rows of each side, on average, that the working set starts with.
const FIRST_ROWS: u32 = 1024;
/// The descent gives up after the work of this many passes over all rows.
const MAX_PASSES: usize = 100;

/// The weights and then the intercept that part `class` from the rest, and whether they are final.
pub(super) fn separate(settings: &LinearSvm, data: &Dataset, class: usize) -> (Vec<f64>, bool) {
    if data.rows().is_binary() {
        Descent::<true>::new(settings, data, class).solve()
    } else {
        Descent::<false>::new(settings, data, class).solve()
    }
}

/// With `BINARY`, every value is known to be 1 and is never read.
struct Plane<const BINARY: bool> {
    weights: Vec<f64>,
    intercept: f64,
}

impl<const BINARY: bool> Plane<BINARY> {
    /// Four sums run side by side, so that no addition waits for the one before.
    #[inline]
    fn margin(&self, row: Row<'_>) -> f64 {
        let term = |feature: u32, value: f32| {
            self.weights[feature as usize] * if BINARY { 1.0 } else { f64::from(value) }
        };
        let (features, more_features) = row.features().as_chunks::<4>();
        let (values, more_values) = row.values().as_chunks::<4>();
        let mut sums = [0.0; 4];
        for (features, values) in features.iter().zip(values) {
            (0..4).for_each(|lane| sums[lane] += term(features[lane], values[lane]));
        }
        let more: f64 = more_features.iter().zip(more_values).map(|(&f, &v)| term(f, v)).sum();
        (sums[0] + sums[2]) + (sums[1] + sums[3]) + (more + self.intercept)
    }

    #[inline]
    fn add(&mut self, row: Row<'_>, scale: f64) {
        if BINARY {
            let weights = self.weights.as_mut_slice();
            let (fours, more) = row.features().as_chunks::<4>();
            for four in fours {
                four.iter().for_each(|&feature| weights[feature as usize] += scale);
            }
            more.iter().for_each(|&feature| weights[feature as usize] += scale);
        } else {
            super::add_scaled(row, scale, &mut self.weights);
        }
        self.intercept += scale;
    }
}

/// A working row's variable. That of any other row is zero.
struct Variable<'a> {
    row: Row<'a>,
    index: u32,
    sign: f32,
    /// What the squared loss adds to the curvature.
    softness: f64,
    curvature: f64,
    alpha: f64,
    last_change: f64,
}

struct Descent<'a, const BINARY: bool> {
    settings: &'a LinearSvm,
    data: &'a Dataset,
    class: usize,
    plane: Plane<BINARY>,
    working: Vec<Variable<'a>>,
    /// Whether each row has a weight but is not in the working set.
    idle: Vec<bool>,
    momentum: f64,
}

impl<'a, const BINARY: bool> Descent<'a, BINARY> {
    fn new(settings: &'a LinearSvm, data: &'a Dataset, class: usize) -> Self {
        Self {
            settings,
            data,
            class,
            plane: Plane { weights: vec![0.0; data.n_features()], intercept: 0.0 },
            working: Vec::new(),
            idle: data.weights().iter().map(|w| (settings.c * w).is_normal()).collect(),
            momentum: MOMENTUM,
        }
    }

    fn solve(mut self) -> (Vec<f64>, bool) {
        let LinearSvm { tolerance, seed, .. } = *self.settings;
        let mut rng = Rng::with_seed(seed);
        self.start(&mut rng);
        let n_rows = self.data.len();
        let (mut visits, mut next_call) = (0, 2 * self.working.len());
        // Momentum can carry a variable on from where it had settled, so a plain pass confirms.
        let mut confirming = false;
        let mut converged = false;
        while !converged && visits < MAX_PASSES.saturating_mul(n_rows) {
            visits += self.working.len().max(1);
            rng.shuffle(&mut self.working);
            let (lowest, highest) = self.pass(if confirming { 0.0 } else { self.momentum });
            let settled = highest - lowest <= tolerance;
            let confirmed = settled && confirming;
            confirming = settled && !confirming;
            if confirmed || visits >= next_call {
                // Calls come soon at first, and then about as often as they cost.
                next_call = visits + visits.min(n_rows);
                let deepest = self.call_in();
                converged = confirmed && highest - deepest <= tolerance;
            }
        }
        self.plane.weights.push(self.plane.intercept);
        (self.plane.weights, converged)
    }

    /// Fills the working set with a random few rows of each side.
    fn start(&mut self, rng: &mut Rng) {
        let labels = self.data.labels();
        let n_inside = labels.iter().filter(|&&label| label == self.class).count();
        for (index, &label) in labels.iter().enumerate() {
            let n_alike = if label == self.class { n_inside } else { labels.len() - n_inside };
            if self.idle[index] && rng.u32(..n_alike as u32) < FIRST_ROWS {
                self.enlist(index);
            }
        }
    }

    fn sign(&self, index: usize) -> f32 {
        if self.data.labels()[index] == self.class { 1.0 } else { -1.0 }
    }

    fn enlist(&mut self, index: usize) {
        let row = self.data.rows().row(index);
        let softness = 0.5 / (self.settings.c * self.data.weights()[index]);
        let squares = row.values().iter().map(|&value| f64::from(value).powi(2));
        let squared_length = if BINARY { squares.len() as f64 } else { squares.sum() };
        self.idle[index] = false;
        self.working.push(Variable {
            row,
            index: index as u32,
            sign: self.sign(index),
            softness,
            curvature: squared_length + 1.0 + softness,
            alpha: 0.0,
            last_change: 0.0,
        });
    }

    /// Steps along each working variable, and lets go of those that stay at zero. Returns the
    /// least and the greatest projected gradient.
    fn pass(&mut self, momentum: f64) -> (f64, f64) {
        let (mut lowest, mut highest) = (0.0, 0.0);
        let mut rise = 0.0;
        let mut next = 0;
        while let Some(at) = self.working.get_mut(next) {
            let sign = f64::from(at.sign);
            let step = 1.0 / at.curvature;
            let gradient = sign * self.plane.margin(at.row) + (at.softness * at.alpha - 1.0);
            if at.alpha == 0.0 && gradient >= 0.0 {
                self.idle[at.index as usize] = true;
                self.working.swap_remove(next);
                continue;
            }
            next += 1;
            (lowest, highest) = (gradient.min(lowest), gradient.max(highest));
            // Where the loss supplies much of the curvature, plain steps are quick already.
            let momentum = momentum * (1.0 - 3.0 * at.softness * step).max(0.0);
            let change = (momentum * at.last_change - gradient * step).max(-at.alpha);
            at.alpha += change;
            at.last_change = change;
            rise += change * (gradient + 0.5 * change * at.curvature);
            self.plane.add(at.row, change * sign);
        }
        // Without momentum no step can raise the objective, so backing off ensures convergence.
        if rise > 0.0 {
            self.momentum *= 0.8;
        }
        (lowest, highest)
    }

    /// Enlists the idle rows that are inside the margin, and returns their least gradient.
    fn call_in(&mut self) -> f64 {
        let mut lowest: f64 = 0.0;
        for (index, row) in self.data.rows().iter().enumerate() {
            if self.idle[index] {
                let gradient = f64::from(self.sign(index)) * self.plane.margin(row) - 1.0;
                if gradient < 0.0 {
                    lowest = lowest.min(gradient);
                    self.enlist(index);
                }
            }
        }
        lowest
    }
}
