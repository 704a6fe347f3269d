//! The number of active cubes as a closed form in the dimension.
//!
//! Let `f(k)` be the cubes that a state accepts with `k` extra axes. Reading one letter gives
//! `f(k + 1) = b·f(k) + g(k)`, where `b` is the weight of the state's loops and `g` comes from
//! earlier states. Sums of terms `c·C(k, j)·b^(k−j)` are closed under solving that.

use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};

use super::{
    classes::sides,
    dfa::{Dfa, State},
};
use crate::LimitError;

/// The number of active cubes in every dimension `D`: a sum of [`Term`]s in `k = D − 2`.
/// A formula displays as `96*C(k,2)*4^(k-2) + 30*C(k,1)*4^(k-1) + …`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    terms: Vec<Term>,
}

/// One term of a [`Formula`]: `coefficient × C(k, order) × base^(k − order)`. It is 0 for `k < order`, and
/// `0^0` is 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// The term's constant factor, which is never 0.
    pub coefficient: BigInt,
    /// The `j` of `C(k, j)`.
    pub order: u32,
    /// The factor by which the term grows with each dimension.
    pub base: u32,
}

/// A sum of terms, in which `sum[base][order]` is a term's coefficient. Those past the end of a list are 0.
type Sum = Vec<Vec<BigInt>>;

impl Formula {
    /// Derives the formula for the count over all `cells`. The automaton must be minimised.
    pub(super) fn new(dfa: &Dfa, cells: &[State]) -> Self {
        let mut sums: Vec<Sum> = Vec::with_capacity(dfa.len());
        for state in (0..).take(dfa.len()) {
            let (mut loops, mut onward) = (0, Sum::new());
            for (letter, &next) in dfa.row(state).iter().enumerate() {
                if next == state {
                    loops += sides(letter);
                } else {
                    add(&mut onward, &sums[next as usize], sides(letter) as usize);
                }
            }
            sums.push(solve(loops, onward, dfa.accepts(state)));
        }
        let mut copies: Vec<usize> = vec![0; dfa.len()];
        for &state in cells {
            copies[state as usize] += 1;
        }
        let mut total = Sum::new();
        for (sum, copies) in sums.iter().zip(copies).filter(|(_, copies)| *copies > 0) {
            add(&mut total, sum, copies);
        }
        let mut terms: Vec<Term> = Vec::new();
        for (base, coefficients) in (0..).zip(total) {
            let nonzero = (0..).zip(coefficients).filter(|(_, c)| *c != BigInt::ZERO);
            terms.extend(nonzero.map(|(order, coefficient)| Term { coefficient, order, base }));
        }
        terms.reverse();
        Self { terms }
    }

    /// Returns the terms, fastest-growing first.
    #[must_use]
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// Returns the number of active cubes in `dims` dimensions.
    ///
    /// # Errors
    /// If `dims` is below 2 or past the limit.
    pub fn at(&self, dims: u64) -> Result<BigUint, LimitError> {
        let k = u32::try_from(super::extra_axes(dims)?).unwrap_or(u32::MAX);
        let mut total = BigInt::ZERO;
        for terms in self.terms.chunk_by(|a, b| a.base == b.base) {
            // Each base takes one large power, and the rest is done in small numbers.
            let (base, highest) = (BigInt::from(terms[0].base), terms[0].order.min(k));
            let scaled = terms.iter().filter(|term| term.order <= k).map(|term| {
                let choose =
                    (0..term.order).fold(BigInt::from(1), |ways, i| ways * (k - i) / (i + 1));
                &term.coefficient * choose * base.pow(highest - term.order)
            });
            total += scaled.sum::<BigInt>() * base.pow(k - highest);
        }
        Ok(total.into_parts().1)
    }
}

fn add(to: &mut Sum, sum: &Sum, times: usize) {
    to.resize(to.len().max(sum.len()), Vec::new());
    for (to, coefficients) in to.iter_mut().zip(sum) {
        to.resize(to.len().max(coefficients.len()), BigInt::ZERO);
        to.iter_mut().zip(coefficients).for_each(|(to, coefficient)| *to += coefficient * times);
    }
}

/// Returns the `f` with `f(k + 1) = loops·f(k) + g(k)`, and `f(0)` = 1 if the state accepts.
///
/// Going from `k` to `k + 1` turns the term of order `j` into `base` times itself plus the term of
/// order `j − 1`. So, base by base, `(base − loops)·f[j] + f[j + 1] = g[j]`.
fn solve(loops: u32, mut g: Sum, accepts: bool) -> Sum {
    let mut at_zero = BigInt::from(u8::from(accepts));
    for (base, coefficients) in (0_u32..).zip(&mut g).filter(|(base, _)| *base != loops) {
        let mut higher = BigInt::ZERO;
        for coefficient in coefficients.iter_mut().rev() {
            // This division is exact, since the coefficients of any such count are whole numbers.
            higher = (&*coefficient - higher) / (i64::from(base) - i64::from(loops));
            coefficient.clone_from(&higher);
        }
        at_zero -= higher;
    }
    g.resize(g.len().max(loops as usize + 1), Vec::new());
    let own = &mut g[loops as usize];
    own.insert(0, at_zero);
    if own.iter().all(|coefficient| *coefficient == BigInt::ZERO) {
        own.clear();
    }
    g
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.terms.is_empty() {
            return f.write_str("0");
        }
        for (i, Term { coefficient, order, base }) in self.terms.iter().enumerate() {
            let sign = match (i, coefficient.sign()) {
                (0, Sign::Minus) => "-",
                (0, _) => "",
                (_, Sign::Minus) => " - ",
                _ => " + ",
            };
            write!(f, "{sign}{}*", coefficient.magnitude())?;
            match order {
                0 => write!(f, "{base}^k")?,
                _ => write!(f, "C(k,{order})*{base}^(k-{order})")?,
            }
        }
        Ok(())
    }
}
