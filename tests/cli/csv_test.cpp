#include <gmock/gmock.h>

#include <sgdcheck/cli/inputs/csv_file.hpp>
#include <sgdcheck/cli/inputs/csv_number.hpp>
#include <sgdcheck/cli/inputs/text_file.hpp>

#include "cli/run_program.hpp"

namespace sgdcheck::cli {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Pairs = std::vector<std::pair<std::string, std::string>>;

// Column after column.
std::vector<double> read(const std::string& text, char mark = 0,
                         const std::vector<std::string>& wanted = {"t", "y"}) {
  const ScratchFolder folder;
  CsvFile file(folder.write("data.csv", text), wanted);
  for (const auto& found : file.header().matches) {
    if (found.empty()) {
      throw InputError("no such column");
    }
  }
  const Samples rows = file.read(mark);
  std::vector<double> values;
  for (std::size_t j = 0; j < rows.dimension(); ++j) {
    values.insert(values.end(), rows.coordinate(j).begin(), rows.coordinate(j).end());
  }
  return values;
}

TEST(Csv, ReadsWhatSpreadsheetsSave) {
  for (const char* text : {
           "t,y\n0.5,-2\n1.25,3000\n",
           "y,t\n-2,.5\n+3e3,1.25",
           "t;y\n0,5;-2\n1,250;3000\n",
           "t;y\n0.5;-2\n1.250;3000\n",
           "t\ty\n0,5\t\u22122\n1,25\t3\u00A0000,0\n",
           "t;y\n0,5;-2\n1,25;3.000,0\n",
           "\"t\",\"y\"\r\n\"0,5\",\"-2\"\r\n\"1,25\",\"3000\"\r\n",
           "t,y\r0.5,-2\r1.25,\"3,000.00\"\r",
           "\uFEFFt,y\n\n0.5,-2\n,\n \n1.25,3000\n,,,\n",
           "Run \"7\", by day; t\ny\n\nt,y\n0.5,-2\n1.25,3000\n",
           "sep=|\r\nt|y\r\n0.5|-2\r\n1.25|3000\r\n",
           "note,t,y,\ncaf\xE9,0.5,-2,\n\"a;\n\"\"b\"\", c\",1.25,3000\n",
           "note\tt\ty\n\t0.5\t-2\n\t1.25\t3000\n",
           " T , Y\n 0.5 ,\" -2 \"\n1.25\u00A0,3000\n",
           "n,t,y\ntotal,0.5,-2\ntotal,1.25,3000\n",
           "T,t,y\n9,0.5,-2\n9,1.25,3000\n",
           "t,y\n0.5,-2\n1.25,\"3,000\"\n",
       }) {
    EXPECT_THAT(read(text), ElementsAre(0.5, 1.25, -2, 3000)) << text;
  }
  EXPECT_THAT(read("θ\n1,5\n2\n", 0, {"theta"}), ElementsAre(1.5, 2));
}

TEST(Csv, NamesThePlaceAndTheCause) {
  for (const auto& [text, message] : Pairs{
           {"t,y\r\n\r\n1,\r\n", "row 3, column 2 ('y'): the value is missing"},
           {"t,y\n1,2\nNA,3\n", "row 3, column 1 ('t'): 'NA' is not a finite number"},
           {"t,y\n1\n", "row 2, column 2 ('y'): the row has 1 cell, but the header has 2"},
           {"t,y\n1,5,2\n", "row 2, column 3: the row has 3 cells"},
           {"t,y\n1,2\nt,y\n", "row 3, column 1 ('t'): the header is repeated"},
           {"t,y,t\n1,2,3\n", "row 1, column 3 ('t'): column 1 has this header too"},
           {"t,y\n1,\"1,234\"\n", "row 2, column 2 ('y'): '1,234' is ambiguous"},
           {"t;y\n1;1.234\n0,5;2\n", "'1.234' is ambiguous"},
           {"t;y\n1;1,234\n0.5;2\n", "'1,234' is ambiguous"},
           {"t,y,n\n1,2,\"a\n3,4,b\n", "row 2, column 3 ('n'): a quote is never closed"},
           {"t,y,n\n1,2,\"a\n3,4,\"b\"\n", "row 2, column 3 ('n'): a quote is out of place"},
           {"t,y\n1," + std::string(3'000'000, '1'), "a row may have"},
           {"\xFF\xFEt", "UTF-16"},
           {"n,t,y\na,1,2\nb,1,2\nTotal,2,4\n", "row 4, column 1 ('n'): 'Total' marks a summary"},
           {"t,y\n", "no data"},
           {"", "no header"},
       }) {
    EXPECT_THAT([&text = text] { read(text); },
                testing::ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

TEST(Csv, LearnsFromOneNumberWhichMarkSetsOffThousands) {
  EXPECT_THAT(read("t;y\n2.729;-1.001\n1.234,5;7\n"), ElementsAre(2729, 1234.5, -1001, 7));
}

TEST(Csv, TakesAStatedDecimalMark) {
  EXPECT_THAT(read("t;y\n1.234;1,234\n", ','), ElementsAre(1234, 1.234));
  EXPECT_THAT(read("t;y\n1.234;1,234\n", '.'), ElementsAre(1.234, 1234));
  EXPECT_THROW(read("t;y\n1.5;1\n", ','), InputError);
}

TEST(Csv, RefusesWhatOnlyLooksLikeANumber) {
  for (const char* cell : {"nan", "-inf", "1e999", "--1", "-", "5%", "1.2.3", "1,23.4", "1 2",
                           "0x10", "12:30", "01.02.2024"}) {
    EXPECT_FALSE(read_cell_number(cell, 0)) << cell;
  }
}

TEST(Csv, ReadsAcrossBlocks) {
  std::string text = "t,y\r\n";
  std::vector<double> expected;
  for (int i = 0; i < 150'000; ++i) {
    text += std::to_string(i) + ",\"2\"\r\n";
    expected.push_back(i);
  }
  EXPECT_EQ(read(text, 0, {"t"}), expected);
}

}  // namespace
}  // namespace sgdcheck::cli
