//! [`Path`]: a list of vertices whose tail is turned round in about √n steps.
//!
//! No vertex is moved. The path is a list of *runs*, each a stretch of one array that is read forwards or
//! backwards. Once there are many, the array is written anew.

use crate::graph::Vertex;

/// The place of a vertex that is not on the path.
const OFF: u32 = u32::MAX;

pub(super) struct Path {
    array: Vec<Vertex>,
    /// For each vertex, its place in the array.
    places: Vec<u32>,
    /// The first and the last place of each.
    runs: Vec<[u32; 2]>,
    len: usize,
}

impl Path {
    /// An empty one, for so many vertices.
    pub fn new(count: usize) -> Self {
        Self { array: Vec::new(), places: vec![OFF; count], runs: Vec::new(), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn has(&self, vertex: Vertex) -> bool {
        self.places[vertex] != OFF
    }

    /// The last vertex.
    pub fn head(&self) -> Vertex {
        self.array[self.runs[self.runs.len() - 1][1] as usize]
    }

    pub fn push(&mut self, vertex: Vertex) {
        if self.array.len() > 2 * self.places.len() {
            self.vertices();
        }
        let place = self.array.len() as u32;
        self.array.push(vertex);
        (self.places[vertex], self.len) = (place, self.len + 1);
        let run = self.runs.pop_if(|[first, last]| first <= last && *last + 1 == place);
        self.runs.push([run.map_or(place, |[first, _]| first), place]);
    }

    pub fn pop(&mut self) -> Vertex {
        let head = self.head();
        (self.places[head], self.len) = (OFF, self.len - 1);
        let run = self.runs.pop().filter(|[first, last]| first != last);
        self.runs.extend(run.map(|[first, last]| [first, towards(last, first)]));
        head
    }

    /// Turns round what comes after `vertex`, and returns the work.
    pub fn turn_after(&mut self, vertex: Vertex) -> usize {
        if self.runs.len().pow(2) > 4 * self.len {
            self.vertices();
        }
        let place = self.places[vertex];
        let holds = |&[one, other]: &[u32; 2]| (one.min(other)..=one.max(other)).contains(&place);
        let at = self.runs.iter().rposition(holds).expect("the vertex is on the path");
        self.runs[at + 1..].as_flattened_mut().reverse();
        let last = std::mem::replace(&mut self.runs[at][1], place);
        self.runs.extend((last != place).then(|| [last, towards(place, last)]));
        (self.runs.len() - at) / 2
    }

    /// In order.
    pub fn vertices(&mut self) -> &[Vertex] {
        let mut array = Vec::with_capacity(self.len);
        for [first, last] in self.runs.drain(..).map(|run| run.map(|place| place as usize)) {
            match first <= last {
                true => array.extend(&self.array[first..=last]),
                false => array.extend(self.array[last..=first].iter().rev()),
            }
        }
        array.iter().zip(0..).for_each(|(&vertex, place)| self.places[vertex] = place);
        self.runs.push([0, self.len as u32 - 1]);
        self.array = array;
        &self.array
    }
}

/// The place next to `place`, on the side of another.
fn towards(place: u32, other: u32) -> u32 {
    if place < other { place + 1 } else { place - 1 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_does_what_a_plain_list_does() {
        let (mut random, mut path, mut list) = (fastrand::Rng::with_seed(1), Path::new(40), vec![]);
        for step in 0..20_000 {
            let vertex = Vertex::new(random.usize(..40));
            assert_eq!(path.has(vertex), list.contains(&vertex));
            if let Some(at) = list.iter().position(|&it| it == vertex) {
                path.turn_after(vertex);
                list[at + 1..].reverse();
            } else {
                path.push(vertex);
                list.push(vertex);
            }
            if list.len() > 1 && random.u8(..3) == 0 {
                assert_eq!(Some(path.pop()), list.pop());
            }
            assert_eq!((path.len(), Some(&path.head())), (list.len(), list.last()));
            assert!(step % 500 > 0 || path.vertices() == list);
        }
    }
}
