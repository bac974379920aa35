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
        signature_(&signature),
        tasks_(order_tasks(graph, level, signature.next_state, signature.by_output)),
        places_(graph.size()),
        last_read_(graph.size()) {
    const std::vector<std::optional<std::size_t>> coordinates = place_outputs(signature.next_state);
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      for (const NodeId operand : tasks_[i].operands) {
        last_read_[operand] = i;
      }
    }
    for (std::size_t k = 0; k < signature.cells.size(); ++k) {
      cell_numbers_[signature.cells[k]] = k;
      if (last_read_[signature.cells[k]]) {
        drawn_rows_.try_emplace(k / signature.columns, drawn_rows_.size());
      }
    }
    program_.rows = drawn_rows_.size();
    for (std::size_t j = 0; j < signature.state.size(); ++j) {
      places_[signature.state[j]] = Place{Area::state, j};
    }
    program_.gaussians = place_draws(signature.gaussians, Area::gaussian);
    program_.uniforms = place_draws(signature.uniforms, Area::uniform);
    program_.in_place.assign(std::max(signature.state.size(), signature.next_state.size()), true);
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      emit(i, coordinates[i]);
      if (const auto j = coordinates[i]; j && *j < signature.state.size()) {
        program_.in_place[*j] = last_read_[signature.state[*j]].value_or(0) <= i;
      }
    }
  }

  Program take() { return std::move(program_); }

 private:
  /// The coordinate that each task writes, if any. An output with no task of its own gets a copy.
  std::vector<std::optional<std::size_t>> place_outputs(const std::vector<NodeId>& outputs) {
    std::vector<std::optional<std::size_t>> coordinates(tasks_.size());
    std::vector<std::optional<std::size_t>> unclaimed(graph_->size());
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      unclaimed[tasks_[i].result] = i;
    }
    for (std::size_t j = 0; j < outputs.size(); ++j) {
      if (const auto task = std::exchange(unclaimed[outputs[j]], std::nullopt)) {
        coordinates[*task] = j;
      } else {
        tasks_.push_back({outputs[j], Code::copy, {outputs[j]}});
        coordinates.emplace_back(j);
      }
    }
    return coordinates;
  }

  std::size_t place_draws(const std::vector<NodeId>& draws, Area area) {
    std::size_t count = 0;
    for (const NodeId draw : draws) {
      if (last_read_[draw]) {
        places_[draw] = Place{area, count++};
      }
    }
    return count;
  }

  /// Fetches a cell with its neighbours in the row. A batch then passes through the registers a
  /// few columns at a time.
  Place gather(std::size_t cell) {
    const std::size_t columns = signature_->columns;
    const std::size_t row = cell / columns;
    const std::size_t first = cell % columns / gathered_columns * gathered_columns;
    const auto cells =
        std::span(signature_->cells)
            .subspan(row * columns + first, std::min(gathered_columns, columns - first));
    Operation operation{
        .code = Code::gather, .operands = {{Area::row, drawn_rows_.at(row)}}, .column = first};
    for (const NodeId id : cells) {
      places_[id] = operation.results.emplace_back(take_temporary());
    }
    for (std::size_t j = 0; j < cells.size(); ++j) {
      if (!last_read_[cells[j]]) {
        free_.push_back(operation.results[j]);
      }
    }
    return program_.operations.emplace_back(std::move(operation)).results[cell % columns - first];
  }

  /// Computed slots have their places before they are read; cells and scalars get theirs here.
  Place place_of(NodeId id) {
    std::optional<Place>& place = places_[id];
    if (place) {
      return *place;
    }
    if (const auto cell = cell_numbers_.find(id); cell != cell_numbers_.end()) {
      return gather(cell->second);
    }
    if ((*graph_)[id].level == Level::constant) {
      program_.constants.push_back((*graph_)[id].value);
      return place.emplace(Place{Area::constant, program_.constants.size() - 1});
    }
    program_.per_step.push_back(id);
    return place.emplace(Place{Area::per_step, program_.per_step.size() - 1});
  }

  Place take_temporary() {
    if (free_.empty()) {
      return {Area::temporary, program_.temporaries++};
    }
    const Place place = free_.back();
    free_.pop_back();
    return place;
  }

  void emit(std::size_t i, std::optional<std::size_t> coordinate) {
    const Task& task = tasks_[i];
    Operation operation{task.code, (*graph_)[task.result].op};
    for (const NodeId operand : task.operands) {
      operation.operands.push_back(place_of(operand));
    }
    for (std::size_t k = 0; k < task.operands.size(); ++k) {
      if (operation.operands[k].area == Area::temporary && last_read_[task.operands[k]] == i) {
        free_.push_back(operation.operands[k]);
        last_read_[task.operands[k]].reset();
      }
    }
    const Place result = coordinate ? Place{Area::next_state, *coordinate} : take_temporary();
    if (task.code != Code::copy) {
      places_[task.result] = result;
    }
    operation.results = {result};
    program_.operations.push_back(std::move(operation));
  }

  const Graph* graph_;
  const Signature* signature_;
  std::vector<Task> tasks_;
  std::vector<std::optional<Place>> places_;
  /// The last task that reads each node.
  std::vector<std::optional<std::size_t>> last_read_;
  /// Each cell's position in the signature.
  std::map<NodeId, std::size_t> cell_numbers_;
  /// The slot of each row that is read, which must not depend on the order of the tasks.
  std::map<std::size_t, std::size_t> drawn_rows_;
  std::vector<Place> free_;
  Program program_;
};

}  // namespace

Program compile(const Graph& graph, Level level, const Signature& signature) {
  return Allocator(graph, level, signature).take();
}

}  // namespace sgdcheck::ensemble
