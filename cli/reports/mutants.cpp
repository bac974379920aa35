#include <sgdcheck/cli/reports/mutants.hpp>

#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <sgdcheck/cli/reports/json.hpp>
#include <sgdcheck/cli/terminal/layout.hpp>

namespace sgdcheck::cli {
namespace {

std::vector<std::string> ids_of(const std::vector<const Claim*>& claims) {
  std::vector<std::string> ids(claims.size());
  std::ranges::transform(claims, ids.begin(), &Claim::id);
  return ids;
}

std::size_t count_killed(const std::vector<Fate>& fates) {
  return std::ranges::count_if(fates, [](const Fate& fate) { return !fate.killed_by.empty(); });
}

Row piece_row(const std::string& piece, const std::vector<Fate>& fates) {
  std::map<std::string, std::size_t> kills;
  for (const Fate& fate : fates) {
    for (const Claim* claim : fate.killed_by) {
      ++kills[claim->id];
    }
  }
  const auto most =
      std::ranges::max_element(kills, {}, [](const auto& entry) { return entry.second; });
  const bool is_weak = std::ranges::any_of(fates, &Fate::is_unexcused_survivor);
  return {{{piece},
           {std::to_string(fates.size())},
           {std::to_string(count_killed(fates)), is_weak ? Colour::red : Colour::plain},
           {most == kills.end() ? "" : most->first}}};
}

std::string survivors_text(const std::vector<Fate>& fates, bool excused, const Style& style) {
  std::string text;
  for (const Fate& fate : fates) {
    if (fate.killed_by.empty() && fate.mutant->excuse.empty() != excused) {
      Sheet sheet({fate.mutant->name, excused ? Colour::plain : Colour::red}, style);
      if (excused) {
        sheet.add("survived", {fate.mutant->excuse});
      } else {
        sheet.add("SURVIVED", {fmt::format("claims that use it: {}", fate.claims_run)});
        sheet.add("formula", {fate.mutant->detail});
      }
      text += "\n" + sheet.text();
    }
  }
  return text;
}

}  // namespace

std::size_t MutationReport::unexcused() const {
  return std::ranges::count_if(fates, &Fate::is_unexcused_survivor);
}

std::string mutants_text(const MutationReport& report, const Style& style) {
  std::map<std::string, std::vector<Fate>> by_piece;
  for (const Fate& fate : report.fates) {
    by_piece[fate.mutant->piece].push_back(fate);
  }
  std::vector<Row> rows;
  rows.reserve(by_piece.size());
  for (const auto& [piece, fates] : by_piece) {
    rows.push_back(piece_row(piece, fates));
  }
  std::string text =
      table({{"piece"}, {"mutants", true}, {"killed", true}, {"most often by"}}, rows, style) +
      survivors_text(report.fates, true, style) + survivors_text(report.fates, false, style);
  if (report.never_broken && !report.never_broken->empty()) {
    Sheet sheet({"Claims that no mutant breaks", Colour::bold}, style);
    sheet.add_lines("", ids_of(*report.never_broken));
    text += "\n" + sheet.text();
  }
  const std::size_t killed = count_killed(report.fates);
  return text +
         fmt::format(
             "\n{} mutants: {} killed, {} survived with a reason, {} without. Seed {}, {:.1f} s.\n",
             report.fates.size(), killed, report.fates.size() - killed - report.unexcused(),
             report.unexcused(), report.settings.seed, report.seconds);
}

std::string mutants_json(const MutationReport& report) {
  Json mutants = Json::array();
  for (const Fate& fate : report.fates) {
    Json entry{{"name", fate.mutant->name},
               {"piece", fate.mutant->piece},
               {"killed_by", ids_of(fate.killed_by)},
               {"claims_run", fate.claims_run},
               {"seconds", fate.seconds}};
    if (!fate.mutant->detail.empty()) {
      entry["formula"] = fate.mutant->detail;
    }
    if (fate.killed_by.empty() && !fate.mutant->excuse.empty()) {
      entry["reason"] = fate.mutant->excuse;
    }
    mutants.push_back(entry);
  }
  Json body{{"seed", report.settings.seed}, {"mutants", mutants}};
  if (report.never_broken) {
    body["never_broken"] = ids_of(*report.never_broken);
  }
  return json_document(body);
}

}  // namespace sgdcheck::cli
