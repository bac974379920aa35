// The only file that includes libcsv.
#include <sgdcheck/cli/inputs/csv_rows.hpp>

#include <csv.h>

#include <exception>
#include <utility>
#include <vector>

namespace sgdcheck::cli {
namespace {

constexpr unsigned char lenient = CSV_REPALL_NL | CSV_STRICT_FINI;

std::string_view without_padding(std::string_view cell) {
  constexpr std::string_view no_break = "\u00A0";
  while (cell.starts_with(' ') || cell.starts_with(no_break)) {
    cell.remove_prefix(cell.front() == ' ' ? 1 : no_break.size());
  }
  while (cell.ends_with(' ') || cell.ends_with(no_break)) {
    cell.remove_suffix(cell.back() == ' ' ? 1 : no_break.size());
  }
  return cell;
}

}  // namespace

struct CsvRows::State {
  std::size_t last_lenient;
  Visit visit;
  csv_parser parser{};
  std::vector<std::string> cells;  // Reused from row to row; the first `count` are this row's.
  std::size_t count = 0;
  std::size_t row = 1;
  int last_end = 0;
  std::exception_ptr failure;  // An exception must not pass through C.

  static void end_cell(void* text, std::size_t size, void* self) {
    State& state = *static_cast<State*>(self);
    if (state.count == state.cells.size()) {
      state.cells.emplace_back();
    }
    state.cells[state.count++] = without_padding({static_cast<const char*>(text), size});
  }

  static void end_row(int end, void* self) {
    State& state = *static_cast<State*>(self);
    const std::size_t size = std::exchange(state.count, 0);
    const bool ends_crlf = std::exchange(state.last_end, end) == '\r' && end == '\n' && size == 0;
    if (ends_crlf || state.failure) {
      return;
    }
    try {
      state.visit(state.row, std::span(state.cells).first(size));
    } catch (...) {
      state.failure = std::current_exception();
    }
    if (state.row++ == state.last_lenient) {
      csv_set_opts(&state.parser, lenient | CSV_STRICT);
    }
  }

  bool checked(bool is_parsed) const {
    if (failure) {
      std::rethrow_exception(failure);
    }
    return is_parsed;
  }
};

CsvRows::CsvRows(char separator, std::size_t last_lenient, Visit visit)
    : state_(new State{last_lenient, std::move(visit)}) {
  csv_init(&state_->parser, lenient);
  csv_set_delim(&state_->parser, static_cast<unsigned char>(separator));
}

CsvRows::~CsvRows() { csv_free(&state_->parser); }

bool CsvRows::feed(std::string_view text) {
  return state_->checked(csv_parse(&state_->parser, text.data(), text.size(), State::end_cell,
                                   State::end_row, state_.get()) == text.size());
}

bool CsvRows::finish() {
  return state_->checked(csv_fini(&state_->parser, State::end_cell, State::end_row, state_.get()) ==
                         0);
}

std::size_t CsvRows::row() const { return state_->row; }
std::size_t CsvRows::cells() const { return state_->count; }

}  // namespace sgdcheck::cli
