//! Numbers the vertices of a file, in the order in which their names first appear.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::input::quote;
use crate::maze::{Graph, NameList, Vertex};

#[derive(Default, derive_more::Deref)]
pub(super) struct Names {
    #[deref]
    list: NameList,
    /// For a name that is a small number, one more than its vertex; 0 if it is new. Large graphs
    /// are mostly numbered, and this spares them a hash table's misses of the cache.
    by_number: Vec<u32>,
    /// Every other vertex, with the hash of its name, so that growing reads no name again.
    by_hash: HashTable<(u32, Vertex)>,
}

impl Names {
    #[inline]
    pub fn find(&self, name: &str) -> Option<Vertex> {
        if let Some(number) = small_number(name) {
            return self.by_number.get(number)?.checked_sub(1).map(Vertex);
        }
        let hash = FxBuildHasher.hash_one(name) as u32;
        let is_it = |&(other, vertex): &_| other == hash && self.name(vertex) == name;
        self.by_hash.find(spread(hash), is_it).map(|&(_, vertex)| vertex)
    }

    /// The vertex of this name, which may be a new one.
    pub fn vertex(&mut self, name: &str) -> Result<Vertex, String> {
        if let Some(vertex) = self.find(name) {
            return Ok(vertex);
        }
        if name.contains(char::REPLACEMENT_CHARACTER) {
            return Err(format!("{} is not UTF-8: save the file as UTF-8", quote(name)));
        }
        let new = Vertex(self.count());
        match small_number(name) {
            Some(number) => {
                if number >= self.by_number.len() {
                    // Unlike `resize`, this writes no page before a name falls in it.
                    let mut longer = vec![0; (number + 1).next_power_of_two()];
                    longer[..self.by_number.len()].copy_from_slice(&self.by_number);
                    self.by_number = longer;
                }
                self.by_number[number] = new.0 + 1;
            }
            None => {
                let hash = FxBuildHasher.hash_one(name) as u32;
                self.by_hash.insert_unique(spread(hash), (hash, new), |&(hash, _)| spread(hash));
            }
        }
        Graph::check_size(u64::from(new.0) + 1, 0).map_err(|why| why.to_string())?;
        self.list.push(name);
        Ok(new)
    }
}

#[inline]
fn small_number(name: &str) -> Option<usize> {
    let is_plain = name == "0" || !name.starts_with(['0', '+']);
    name.parse().ok().filter(|&it| is_plain && (it as u64) < Graph::MAX_VERTICES)
}

/// The table looks at both the lowest and the highest bits of a hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
