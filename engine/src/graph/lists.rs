//! Two small structures over numbered items: lists in one allocation, and disjoint sets.

/// A list for each index from 0, all in one allocation.
#[derive(Clone, Debug)]
pub struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl<T: Copy + Default> Lists<T> {
    /// Files each item under its index, keeping their order.
    pub fn group(count: usize, entries: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0u32; count + 2];
        entries.clone().for_each(|(index, _)| starts[index + 2] += 1);
        for index in 2..starts.len() {
            starts[index] += starts[index - 1];
        }
        // Filling list `i` moves `starts[i + 1]` from its start to its end.
        let mut items = vec![T::default(); starts[count + 1] as usize];
        entries.for_each(|(index, item)| {
            items[starts[index + 1] as usize] = item;
            starts[index + 1] += 1;
        });
        starts.pop();
        Self { starts, items }
    }

    /// Adds a list after the others.
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    /// The number of lists.
    #[expect(clippy::len_without_is_empty, reason = "no caller asks that")]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where the list of this `index` begins among all items. It may be the one past the last.
    pub fn offset(&self, index: usize) -> usize {
        self.starts[index] as usize
    }

    /// The list of this `index`.
    pub fn get(&self, index: usize) -> &[T] {
        &self.items[self.offset(index)..self.offset(index + 1)]
    }

    /// Each list, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator {
        (0..self.len()).map(|index| self.get(index))
    }
}

/// The representative of `item` in a union-find forest.
pub fn root(parents: &mut [usize], mut item: usize) -> usize {
    while parents[item] != item {
        parents[item] = parents[parents[item]];
        item = parents[item];
    }
    item
}
