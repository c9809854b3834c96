//! The `dfs` backend. A maze that fits 64 bits gets the [`word`] search, with the rules that cost a few
//! instructions there. The engine's search takes any other, with every rule.

use tempter_engine::dfs::Rules;

use super::{reduced, word};
use crate::answer::Answer;
use crate::backend::{Backend, Kind};
use crate::budget::Budget;
use crate::error::SolveError;
use crate::maze::GraphCase;
use crate::reduction::Parts;
use crate::spec::{SpecError, choose};

pub(crate) const KIND: Kind = Kind {
    name: "dfs",
    summary: "the pruned depth-first search. prune=RULE+RULE picks from parity, distance, reach, \
              dead-ends, colour, order, blocks, matching and memory, or all (the default) or none; \
              no-RULE leaves one out",
    keys: &["prune"],
    build: |options| {
        Ok(Box::new(Dfs(options.get("prune").map_or(Ok(Rules::all()), parse_rules)?)))
    },
    #[cfg(test)]
    tested_specs: || ["dfs", "dfs:prune=no-parity"].map(String::from).into(),
};

pub(super) fn parse_rules(text: &str) -> Result<Rules, SpecError> {
    choose("pruning rule", text, &[("all", Rules::all()), ("none", Rules::empty())])
}

struct Dfs(Rules);

impl Backend for Dfs {
    fn solve(&self, case: &GraphCase, budget: &Budget) -> Result<Answer, SolveError> {
        let (rules, mut spent) = (self.0, 0);
        let has_only_cheap_rules = word::RULES.is_superset(rules);
        // The costly rules pay only in a long search.
        let most_nodes = if has_only_cheap_rules { u64::MAX } else { budget.params.word_nodes };
        if let Some(small) = case.as_case().filter(|it| word::fits(&it.maze))
            && (has_only_cheap_rules || rules.is_superset(word::RULES))
        {
            match word::search(&small, rules, most_nodes, budget) {
                Some(answer) => return answer,
                None => spent = most_nodes,
            }
        }
        let parts = Parts::deciding(&case.graph, Some(case.steps));
        let mut answer = reduced::decide(case, parts, KIND.name, budget, |graph, part, budget| {
            Ok(tempter_engine::dfs::decide(&graph, part.length(case.steps), rules, budget)?)
        })?;
        answer.counters.nodes += spent;
        Ok(answer)
    }
}
