//! [`Order`]: the variables by their activity in recent conflicts (VSIDS).

const ABSENT: u32 = u32::MAX;

/// A binary heap of variables, the most active first.
pub(super) struct Order {
    activities: Vec<f64>,
    heap: Vec<u32>,
    /// For each variable, where it stands in the heap.
    places: Vec<u32>,
    increment: f64,
}

impl Default for Order {
    fn default() -> Self {
        Self { activities: Vec::new(), heap: Vec::new(), places: Vec::new(), increment: 1.0 }
    }
}

impl Order {
    pub fn add_variable(&mut self) {
        self.activities.push(0.0);
        self.places.push(ABSENT);
        self.insert(self.places.len() - 1);
    }

    /// Forgets all activity, and puts `first` first.
    pub fn reset(&mut self, first: usize) {
        let count = self.places.len();
        *self = Self::default();
        (0..count).for_each(|_| self.add_variable());
        self.bump(first);
    }

    pub fn activity(&self, variable: usize) -> f64 {
        self.activities[variable]
    }

    pub fn insert(&mut self, variable: usize) {
        if self.places[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.raise(variable, self.heap.len() - 1);
        }
    }

    pub fn bump(&mut self, variable: usize) {
        self.activities[variable] += self.increment;
        if self.places[variable] != ABSENT {
            self.raise(variable, self.places[variable] as usize);
        }
    }

    /// Makes all bumps so far count for `factor` of what they did.
    pub fn decay(&mut self, factor: f64) {
        self.increment /= factor;
        if self.increment > 1e100 {
            self.activities.iter_mut().for_each(|activity| *activity /= self.increment);
            self.increment = 1.0;
        }
    }

    /// The most active variable that `is_open`. Those before it leave the heap.
    pub fn best(&mut self, is_open: impl Fn(usize) -> bool) -> Option<usize> {
        loop {
            let top = *self.heap.first()? as usize;
            if is_open(top) {
                return Some(top);
            }
            self.places[top] = ABSENT;
            self.heap.swap_remove(0);
            self.sink(*self.heap.first()? as usize);
        }
    }

    fn put(&mut self, variable: usize, place: usize) {
        self.heap[place] = variable as u32;
        self.places[variable] = place as u32;
    }

    fn raise(&mut self, variable: usize, mut place: usize) {
        while place > 0 {
            let parent = self.heap[(place - 1) / 2] as usize;
            if self.activities[parent] >= self.activities[variable] {
                break;
            }
            self.put(parent, place);
            place = (place - 1) / 2;
        }
        self.put(variable, place);
    }

    /// Moves `variable` down from the top.
    fn sink(&mut self, variable: usize) {
        let mut place = 0;
        while 2 * place + 1 < self.heap.len() {
            let activity = |place: usize| self.activities[self.heap[place] as usize];
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
            let child = if activity(right) > activity(left) { right } else { left };
            if activity(child) <= self.activities[variable] {
                break;
            }
            self.put(self.heap[child] as usize, place);
            place = child;
        }
        self.put(variable, place);
    }
}
