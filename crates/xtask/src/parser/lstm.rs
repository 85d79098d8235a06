//! One bidirectional layer over a batch of sentences.

use std::ops::Range;

use fastrand::Rng;
use headnote_syntax::network::weights::{GATES, HIDDEN, gate, squash};
use ndarray::s;

use super::layers::{Linear, Matrix, add_scaled, dropout, flat, flat_mut, row, row_mut};

const RECURRENT_DROPOUT: f32 = 0.15;

/// Where a batch's positions lie among a matrix's rows, which hold sentence after sentence.
pub struct Layout {
    /// Longest first, so the sentences still running at any step are the first ones.
    pub sentences: Vec<Range<usize>>,
}

impl Layout {
    /// For each step in `direction`, the rows that it visits.
    fn steps(&self, direction: usize) -> Vec<Vec<usize>> {
        let visited = |step: usize| {
            let running = self.sentences.iter().take_while(|rows| step < rows.len());
            running
                .map(|rows| if direction == 0 { rows.start + step } else { rows.end - 1 - step })
                .collect()
        };
        (0..self.sentences[0].len()).map(visited).collect()
    }
}

pub struct Lstm {
    pub input: Linear,
    pub recurrences: [Linear; 2],
}

/// What one direction's forward pass leaves for its backward pass, in order of visit.
pub struct Trace {
    steps: Vec<Vec<usize>>,
    mask: Matrix,
    earlier_hidden: Matrix,
    earlier_cell: Matrix,
    gates: Matrix,
}

impl Lstm {
    pub fn new(inputs: usize, rng: &mut Rng) -> Lstm {
        let recurrences = [(); 2].map(|()| Linear::new(HIDDEN, GATES, rng));
        Lstm { input: Linear::new(inputs, 2 * GATES, rng), recurrences }
    }

    /// Adds the layer's output to `state`.
    pub fn forward(
        &self,
        input: &Matrix,
        layout: &Layout,
        state: &mut Matrix,
        rng: &mut Rng,
    ) -> [Trace; 2] {
        let from_input = self.input.forward(input.view());
        [0, 1].map(|direction| {
            let (batch, rows) = (layout.sentences.len(), input.nrows());
            let mut trace = Trace {
                steps: layout.steps(direction),
                mask: dropout((batch, HIDDEN), RECURRENT_DROPOUT, rng),
                earlier_hidden: Matrix::zeros((rows, HIDDEN)),
                earlier_cell: Matrix::zeros((rows, HIDDEN)),
                gates: Matrix::zeros((rows, GATES)),
            };
            let (mut hidden, mut cells) =
                (Matrix::zeros((batch, HIDDEN)), Matrix::zeros((batch, HIDDEN)));
            let mut visit = 0;
            for step in &trace.steps {
                let recurrent =
                    self.recurrences[direction].forward(hidden.slice(s![..step.len(), ..]));
                for (sentence, &position) in step.iter().enumerate() {
                    let (hidden, cell) =
                        (row_mut(&mut hidden, sentence), row_mut(&mut cells, sentence));
                    row_mut(&mut trace.earlier_hidden, visit).copy_from_slice(hidden);
                    row_mut(&mut trace.earlier_cell, visit).copy_from_slice(cell);
                    let mut gates = [0.0; GATES];
                    gates.copy_from_slice(row(&recurrent, sentence));
                    add_scaled(&mut gates, 1.0, &row(&from_input, position)[direction * GATES..]);
                    let state = &mut row_mut(state, position)[direction * HIDDEN..][..HIDDEN];
                    let (mask, hidden, cell) = (
                        &row(&trace.mask, sentence)[..HIDDEN],
                        &mut hidden[..HIDDEN],
                        &mut cell[..HIDDEN],
                    );
                    for at in 0..HIDDEN {
                        let (forget, candidate) = (gate(gates[at]), squash(gates[HIDDEN + at]));
                        let output = gate(gates[2 * HIDDEN + at]);
                        (gates[at], gates[HIDDEN + at], gates[2 * HIDDEN + at]) =
                            (forget, candidate, output);
                        cell[at] = candidate + forget * (cell[at] - candidate);
                        state[at] += output * cell[at];
                        hidden[at] = output * cell[at] * mask[at];
                    }
                    row_mut(&mut trace.gates, visit).copy_from_slice(&gates);
                    visit += 1;
                }
            }
            trace
        })
    }

    /// Takes the gradient of the state and returns that of the input.
    pub fn backward(&mut self, input: &Matrix, traces: [Trace; 2], of_state: &Matrix) -> Matrix {
        let mut of_input_gates = Matrix::zeros((input.nrows(), 2 * GATES));
        for (direction, mut trace) in traces.into_iter().enumerate() {
            let (mut of_hidden, mut of_cells) =
                (Matrix::zeros(trace.mask.dim()), Matrix::zeros(trace.mask.dim()));
            let mut first = input.nrows();
            for step in trace.steps.iter().rev() {
                first -= step.len();
                for (sentence, &position) in step.iter().enumerate() {
                    // Each gate's value gives way to its gradient.
                    let gates = &mut row_mut(&mut trace.gates, first + sentence)[..GATES];
                    let earlier = &row(&trace.earlier_cell, first + sentence)[..HIDDEN];
                    let of_state = &row(of_state, position)[direction * HIDDEN..][..HIDDEN];
                    let (mask, of_hidden) = (
                        &row(&trace.mask, sentence)[..HIDDEN],
                        &row(&of_hidden, sentence)[..HIDDEN],
                    );
                    let of_cell = &mut row_mut(&mut of_cells, sentence)[..HIDDEN];
                    for at in 0..HIDDEN {
                        let (forget, candidate, output) =
                            (gates[at], gates[HIDDEN + at], gates[2 * HIDDEN + at]);
                        let cell = candidate + forget * (earlier[at] - candidate);
                        let of_output = of_state[at] + of_hidden[at] * mask[at];
                        let whole = of_cell[at] + of_output * output;
                        gates[at] = whole * (earlier[at] - candidate) * forget * (1.0 - forget);
                        gates[HIDDEN + at] = whole * (1.0 - forget) * (1.0 - candidate * candidate);
                        gates[2 * HIDDEN + at] = of_output * cell * output * (1.0 - output);
                        of_cell[at] = whole * forget;
                    }
                    row_mut(&mut of_input_gates, position)[direction * GATES..][..GATES]
                        .copy_from_slice(gates);
                }
                let of_gates = trace.gates.slice(s![first..first + step.len(), ..]);
                let of_earlier = self.recurrences[direction].input_gradient(of_gates);
                flat_mut(&mut of_hidden)[..of_earlier.len()].copy_from_slice(flat(&of_earlier));
            }
            self.recurrences[direction].learn(trace.earlier_hidden.view(), &trace.gates);
        }
        self.input.backward(input.view(), &of_input_gates)
    }
}
