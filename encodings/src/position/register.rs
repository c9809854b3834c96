//! [`Register`]: bits that go round one cycle of states. A counter is one register, or several side
//! by side.

use std::io;

use crate::cnf::{Bit, Builder, Lit, spell};
use crate::options::Counter;

pub(super) struct Register {
    kind: Counter,
    pub width: usize,
    /// What it counts modulo. For a shift register that is a polynomial, with a bit for each coefficient.
    modulus: u64,
}

/// The registers of a counter that does not repeat within `least_period` steps, of which there are two
/// or more.
pub(super) fn registers(kind: Counter, least_period: u64) -> Vec<Register> {
    let width_for = |states: u64| (states - 1).ilog2() as usize + 1;
    let below = |modulus| Register { kind, width: width_for(modulus), modulus };
    match kind {
        Counter::Binary => vec![below(least_period.next_power_of_two())],
        Counter::Lfsr => {
            let width = width_for(least_period + 1);
            let polynomials = (1..1 << width).step_by(2).map(|low| 1 << width | low);
            let mut all = polynomials.map(|modulus| Register { kind, width, modulus });
            vec![all.find(Register::is_primitive).expect("each degree has such a polynomial")]
        }
        // Residues modulo 2, 3, 5, 7, ... (Heule, SAT 2021). Together they repeat only after the
        // product of the primes, and each alone already refutes most stray cycles.
        Counter::Crt => {
            let is_prime = |&number: &u64| (2..number).all(|other| !number.is_multiple_of(other));
            let needed = (2..).filter(is_prime).scan(1, |period, prime| {
                let before = std::mem::replace(period, *period * prime);
                (before < least_period).then_some(prime)
            });
            needed.map(below).collect()
        }
    }
}

impl Register {
    /// The state after `count` steps, with the first bit lowest.
    pub fn state(&self, count: u64) -> u64 {
        if self.kind == Counter::Lfsr { self.power_of_x(count) } else { count % self.modulus }
    }

    /// Forbids the states that are not on the cycle, and returns the bits of the next state.
    pub fn emit_next(&self, cnf: &mut Builder, bits: &[Lit]) -> io::Result<Vec<Lit>> {
        match self.kind {
            Counter::Binary => increment(cnf, bits),
            Counter::Lfsr => self.shift(cnf, bits),
            Counter::Crt => self.next_residue(cnf, bits),
        }
    }

    fn next_residue(&self, cnf: &mut Builder, bits: &[Lit]) -> io::Result<Vec<Lit>> {
        if let [parity] = *bits {
            return Ok(vec![!parity]);
        }
        let next = cnf.variables(bits.len());
        for value in 0..1 << bits.len() {
            let differs: Vec<_> = spell(bits, value).map(|lit| !lit).collect();
            if value < self.modulus {
                let mut successor = spell(&next, self.state(value + 1));
                successor.try_for_each(|bit| cnf.clause(&[&differs[..], &[bit]].concat()))?;
            } else {
                cnf.clause(&differs)?;
            }
        }
        Ok(next)
    }

    /// A linear-feedback shift register (Haythorpe and Johnson, 2019): most bits of the next state
    /// are bits of this one, and need no clause.
    ///
    /// A state is a polynomial over GF(2), and a step multiplies it by x modulo a primitive polynomial.
    /// So the states other than 0 form one cycle.
    fn shift(&self, cnf: &mut Builder, bits: &[Lit]) -> io::Result<Vec<Lit>> {
        cnf.clause(bits)?;
        let feedback = bits[self.width - 1];
        let mut next = [&[feedback], &bits[..self.width - 1]].concat();
        for place in (1..self.width).filter(|place| self.modulus >> place & 1 == 1) {
            let (shifted, sum) = (next[place], cnf.variable());
            for (shifted, sum) in [(shifted, sum), (!shifted, !sum)] {
                cnf.clause(&[feedback, !shifted, sum])?;
                cnf.clause(&[!feedback, shifted, sum])?;
            }
            next[place] = sum;
        }
        Ok(next)
    }

    /// Modulo the polynomial of a shift register, by repeated squaring.
    fn power_of_x(&self, exponent: u64) -> u64 {
        let times_x = |state: u64| (state << 1) ^ ((state >> (self.width - 1)) * self.modulus);
        (0..u64::BITS).rev().fold(1, |power, place| {
            let addends = (0..self.width).rev().map(|bit| (power >> bit & 1) * power);
            let square = addends.fold(0, |sum, addend| times_x(sum) ^ addend);
            if exponent >> place & 1 == 1 { times_x(square) } else { square }
        })
    }

    /// Whether the state first comes back after 2^width − 1 steps. If it came back sooner, that
    /// would be after a divisor.
    fn is_primitive(&self) -> bool {
        let period = (1u64 << self.width) - 1;
        let divisors = (2..=period.isqrt()).filter(|&divisor| period.is_multiple_of(divisor));
        let mut sooner = divisors.flat_map(|divisor| [divisor, period / divisor]);
        self.state(period) == 1 && sooner.all(|count| self.state(count) != 1)
    }
}

/// A binary incrementer that needs no carry variables (Zhou, CP 2020): there is a carry out of a bit
/// exactly if it goes from 1 to 0.
fn increment(cnf: &mut Builder, bits: &[Lit]) -> io::Result<Vec<Lit>> {
    let mut next = vec![!bits[0]];
    for place in 1..bits.len() {
        let (old, new) = (bits[place], cnf.variable());
        let carry = [bits[place - 1], !next[place - 1]];
        for (old, new) in [(old, new), (!old, !new)] {
            cnf.any_of([!carry[0], !carry[1], old, new].map(Bit::Open))?;
            // The lowest bit always flips, so its two conditions are one.
            carry[..place.min(2)].iter().try_for_each(|&half| cnf.clause(&[half, !old, new]))?;
        }
        next.push(new);
    }
    Ok(next)
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};
    use strum::VariantArray;

    use super::*;
    use crate::cnf::tests::satisfiability;

    #[test]
    fn no_counter_repeats_within_its_period() {
        let periods = (1..=11).flat_map(|power| [(1 << power) + 1, 1 << power, (2 << power) - 1]);
        for (&counter, period) in iproduct!(Counter::VARIANTS, periods) {
            let registers = registers(counter, period);
            let state = |count| registers.iter().map(|it| it.state(count)).collect_vec();
            assert!((0..period).map(state).all_unique(), "{counter:?}");
        }
    }

    /// The graphs of the shared suite are too small for the wider registers.
    #[test]
    fn the_clauses_allow_each_step_of_the_cycle_and_nothing_else() {
        let counters = iproduct!(Counter::VARIANTS, [2, 3, 7, 15, 255, 511]);
        for register in counters.flat_map(|(&counter, period)| registers(counter, period)) {
            let (bits, mut next) = ((0..register.width).map(Lit::variable).collect_vec(), vec![]);
            let mut is_satisfiable =
                satisfiability(bits.len(), |cnf| next = register.emit_next(cnf, &bits).unwrap());
            let states: Vec<_> = (0..=1 << bits.len()).map(|count| register.state(count)).collect();
            for value in 0..1 << bits.len() {
                let mut allows = |also| is_satisfiable(spell(&bits, value).chain(also).collect());
                let place = states.iter().position(|&state| state == value);
                assert_eq!(allows(None), place.is_some());
                let successor = place.into_iter().flat_map(|place| spell(&next, states[place + 1]));
                assert!(successor.into_iter().all(|bit| !allows(Some(!bit))));
            }
        }
    }
}
