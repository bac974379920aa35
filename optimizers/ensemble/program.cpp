#include <sgdcheck/optimizers/ensemble/program.hpp>

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include <sgdcheck/optimizers/ensemble/tasks.hpp>

namespace sgdcheck::ensemble {
namespace {

class Allocator {
 public:
  Allocator(const Graph& graph, Level level, const Signature& signature)
      : graph_(&graph),
        tasks_(order_tasks(graph, level, signature.next_state)),
        places_(graph.size()),
        first_read_(graph.size()),
        last_read_(graph.size()) {
    program_.columns = signature.columns;
    std::vector<Place> results = place_outputs(signature.next_state);
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      for (const NodeId operand : tasks_[i].operands) {
        if (!is_in_accumulator(operand, i)) {
          first_read_[operand] = first_read_[operand].value_or(i);
          last_read_[operand] = i;
        }
      }
    }
    for (std::size_t j = 0; j < signature.state.size(); ++j) {
      places_[signature.state[j]] = {Area::state, j};
    }
    program_.gaussians = place_draws(signature.gaussians, Area::gaussian);
    program_.uniforms = place_draws(signature.uniforms, Area::uniform);
    const auto rows = rows_by_first_read(signature);
    auto row = rows.begin();
    program_.in_place.assign(std::max(signature.state.size(), signature.next_state.size()), true);
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      for (; row != rows.end() && row->first == i; ++row) {
        gather(i, row->second);
      }
      emit(i, results[i]);
      if (const auto [area, j] = results[i];
          area == Area::next_state && j < signature.state.size()) {
        program_.in_place[j] = last_read_[signature.state[j]].value_or(0) <= i;
      }
    }
  }

  Program take() { return std::move(program_); }

 private:
  /// The coordinate that each task writes, if any. An output with no task of its own gets a copy.
  std::vector<Place> place_outputs(const std::vector<NodeId>& outputs) {
    std::vector<Place> results(tasks_.size());
    std::vector<std::optional<std::size_t>> unclaimed(graph_->size());
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      unclaimed[tasks_[i].result] = i;
    }
    for (std::size_t j = 0; j < outputs.size(); ++j) {
      if (const auto task = std::exchange(unclaimed[outputs[j]], std::nullopt)) {
        results[*task] = {Area::next_state, j};
      } else {
        tasks_.push_back({outputs[j], Code::copy, {outputs[j]}});
        results.push_back({Area::next_state, j});
      }
    }
    return results;
  }

  std::size_t place_draws(const std::vector<NodeId>& draws, Area area) {
    std::size_t count = 0;
    for (const NodeId draw : draws) {
      if (last_read_[draw]) {
        places_[draw] = {area, count++};
      }
    }
    return count;
  }

  /// The cells of each row that is read, by the first task that reads one.
  std::multimap<std::size_t, std::span<const NodeId>> rows_by_first_read(
      const Signature& signature) const {
    std::multimap<std::size_t, std::span<const NodeId>> rows;
    for (std::size_t start = 0; start < signature.cells.size(); start += signature.columns) {
      const auto cells = std::span(signature.cells).subspan(start, signature.columns);
      std::size_t first = tasks_.size();
      for (const NodeId cell : cells) {
        first = std::min(first, first_read_[cell].value_or(first));
      }
      if (first < tasks_.size()) {
        rows.emplace(first, cells);
      }
    }
    return rows;
  }

  /// Fetches a row just before task i, into the cells of a spent row if there is one. A batch
  /// then passes through the first-level cache one row at a time.
  void gather(std::size_t i, std::span<const NodeId> cells) {
    std::size_t start = program_.cells;
    if (!held_rows_.empty() && held_rows_.begin()->first < i) {
      start = held_rows_.extract(held_rows_.begin()).mapped();
    } else {
      program_.cells += cells.size() + cells.size() % 2;  // They are written in pairs.
    }
    std::size_t last = i;
    for (std::size_t j = 0; j < cells.size(); ++j) {
      places_[cells[j]] = {Area::cell, start + j};
      last = std::max(last, last_read_[cells[j]].value_or(last));
    }
    held_rows_.emplace(last, start);
    program_.operations.push_back({.code = Code::gather,
                                   .operands = {{Area::row, program_.rows++}},
                                   .result = {Area::cell, start}});
  }

  bool is_in_accumulator(NodeId id, std::size_t i) const {
    return i > 0 && tasks_[i - 1].result == id && tasks_[i].code != Code::function;
  }

  /// Slots have their places before they are read, so a node without one is a scalar.
  Place place_of(NodeId id) {
    Place& place = places_[id];
    if (place.area == Area::accumulator && (*graph_)[id].level == Level::constant) {
      place = {Area::constant, program_.constants.size()};
      program_.constants.push_back((*graph_)[id].value);
    } else if (place.area == Area::accumulator) {
      place = {Area::per_step, program_.per_step.size()};
      program_.per_step.push_back(id);
    }
    return place;
  }

  Place take_temporary() {
    if (free_.empty()) {
      return {Area::temporary, program_.temporaries++};
    }
    const Place place = free_.back();
    free_.pop_back();
    return place;
  }

  void emit(std::size_t i, Place result) {
    const Task& task = tasks_[i];
    Operation operation{task.code, (*graph_)[task.result].op};
    for (const NodeId operand : task.operands) {
      const Place place = is_in_accumulator(operand, i) ? Place{} : place_of(operand);
      operation.operands.push_back(place);
      if (place.area == Area::temporary && last_read_[operand] == i) {
        free_.push_back(place);
        last_read_[operand].reset();
      }
    }
    if (result.area == Area::accumulator &&
        (last_read_[task.result] || task.code == Code::function)) {
      result = take_temporary();
      if (!last_read_[task.result]) {
        free_.push_back(result);
      }
    }
    if (task.code != Code::copy) {
      places_[task.result] = result;
    }
    operation.result = result;
    program_.operations.push_back(std::move(operation));
  }

  const Graph* graph_;
  std::vector<Task> tasks_;
  std::vector<Place> places_;
  /// The first and the last task that read each node from memory.
  std::vector<std::optional<std::size_t>> first_read_;
  std::vector<std::optional<std::size_t>> last_read_;
  /// The first cell of each fetched row, by the last task that reads the row.
  std::multimap<std::size_t, std::size_t> held_rows_;
  std::vector<Place> free_;
  Program program_;
};

}  // namespace

Program compile(const Graph& graph, Level level, const Signature& signature) {
  return Allocator(graph, level, signature).take();
}

}  // namespace sgdcheck::ensemble
