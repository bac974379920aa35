#include <sgdcheck/engine/language/syntax.hpp>

#include <utility>

#include <fmt/core.h>
#include <tao/pegtl.hpp>

#include <sgdcheck/engine/language/limits.hpp>
#include <sgdcheck/engine/language/spelling.hpp>

namespace sgdcheck::language {
namespace {

namespace peg = tao::pegtl;
using Kind = Node::Kind;

// The source in ASCII, and the tree so far.
struct Builder {
  const Source& source;
  std::string text;
  std::vector<std::size_t> offsets;  // In the source, of each character of `text` and of its end.
  std::vector<Node> open;            // The nodes that are still taking parts, outermost first.
  std::vector<std::size_t> brackets;
  std::size_t nesting = 0;
  std::string joint;
  bool in_superscript = false;

  std::size_t offset(const char* at) const { return offsets[at - text.data()]; }
  [[noreturn]] void fail(const char* at, const Diagnosis& diagnosis) const {
    throw FormulaError(source, offset(at), diagnosis.cause, diagnosis.mend);
  }

  void spell(char32_t character, std::size_t at) {
    const char raised = superscript(character);
    const std::string ascii = raised != 0 ? std::string{raised} : ascii_for(character);
    if (ascii.empty()) {
      throw FormulaError(source, at,
                         fmt::format("the character U+{:04X} is not part of the language",
                                     static_cast<std::uint32_t>(character)),
                         mend_for(character));
    }
    if (std::exchange(in_superscript, raised != 0) != (raised != 0)) {
      text += raised != 0 ? '^' : ' ';
    }
    text += ascii;
    offsets.resize(text.size(), at);
  }

  void begin(Kind kind, const char* at) {
    open.push_back({.kind = kind, .offset = offset(at), .joint = std::exchange(joint, "")});
  }

  void end() {
    Node node = std::move(open.back());
    open.pop_back();
    const bool is_prefix = node.kind == Kind::negate || node.kind == Kind::negation;
    if (node.parts.size() == 1 && node.kind != Kind::call && !is_prefix) {
      node.parts[0].joint = node.joint;
      open.back().parts.push_back(std::move(node.parts[0]));
    } else {
      open.back().parts.push_back(std::move(node));
    }
  }
};

// An operand matches or throws, so the parser never backtracks over a node.
namespace grammar {
using namespace peg;

// clang-format off
struct blanks : star<one<' '>> {};
template <class Rule> struct token : seq<Rule, blanks> {};
template <class Rule> struct joint : seq<Rule> {};
template <Kind> struct begin : success {};
struct end : success {};
template <Kind kind, class... Rules> struct node : seq<begin<kind>, Rules..., end> {};
template <Kind kind, class Part, class Joint>
struct run : node<kind, Part, star<token<joint<Joint>>, Part>> {};
template <int> struct deepen : success {};
template <class Rule> struct nested : seq<deepen<1>, Rule, deepen<-1>> {};
template <bool wants_operand> struct fault : success {};

struct not_word : keyword<'n', 'o', 't'> {};
struct and_word : keyword<'a', 'n', 'd'> {};
struct or_word : keyword<'o', 'r'> {};
struct digits : plus<digit> {};
struct number : seq<sor<seq<digits, opt<one<'.'>, star<digit>>>, seq<one<'.'>, digits>>,
                    opt<one<'e', 'E'>, opt<one<'+', '-'>>, digits>> {};
struct name : seq<not_at<sor<not_word, and_word, or_word>>, list<identifier, one<'.'>>> {};

struct formula;
struct opening : one<'('> {};
struct closing : one<')'> {};
struct call : at<one<'('>> {};
template <class Rule>
struct bracketed : seq<token<opening>, nested<Rule>, sor<token<closing>, fault<false>>> {};
struct operand : sor<token<number>,
                     seq<token<name>, opt<call, bracketed<list<formula, token<one<','>>>>>, end>,
                     bracketed<formula>, fault<true>> {};
struct factor;
struct power : node<Kind::power, operand,
                    opt<token<sor<one<'^'>, two<'*'>>>, nested<factor>>> {};
struct factor : sor<seq<at<one<'-'>>, node<Kind::negate, token<any>, nested<factor>>>,
                    seq<token<one<'+'>>, nested<factor>>, power> {};
struct product : run<Kind::product, factor, one<'*', '/'>> {};
struct sum : run<Kind::sum, product, one<'+', '-'>> {};
struct implies : string<'=', '>'> {};
struct iff : string<'<', '=', '>'> {};
struct comparison : seq<not_at<sor<implies, iff>>,
                        sor<seq<one<'<', '>', '='>, opt<one<'='>>>, string<'!', '='>>> {};
struct relation : run<Kind::relation, sum, comparison> {};
struct negation
    : sor<seq<at<not_word>, node<Kind::negation, token<not_word>, nested<negation>>>, relation> {};
struct conjunction : run<Kind::all, negation, and_word> {};
struct disjunction : run<Kind::any, conjunction, or_word> {};
struct implication : node<Kind::implication, disjunction, opt<token<implies>, nested<implication>>> {};
struct formula : run<Kind::equivalence, implication, iff> {};
struct whole : seq<blanks, formula, sor<eof, fault<false>>> {};

struct character : utf8::any {};
struct characters : star<character> {};
// clang-format on
}  // namespace grammar

// What each rule does to the tree, given the text that it matched.
using Match = std::string_view;

void act(grammar::character /*rule*/, Match match, Builder& builder) {
  peg::memory_input<peg::tracking_mode::lazy> input(match.data(), match.size(), "");
  builder.spell(peg::internal::peek_utf8::peek(input).data,
                match.data() - builder.source.text.data());
}

template <class Rule>
void act(grammar::joint<Rule> /*rule*/, Match match, Builder& builder) {
  builder.joint = match;
}

template <Kind kind>
void act(grammar::begin<kind> /*rule*/, Match match, Builder& builder) {
  builder.begin(kind, match.data());
}

void act(grammar::end /*rule*/, Match /*match*/, Builder& builder) { builder.end(); }

void act(grammar::call /*rule*/, Match /*match*/, Builder& builder) {
  builder.open.back().kind = Kind::call;
}

void act(grammar::opening /*rule*/, Match match, Builder& builder) {
  builder.brackets.push_back(builder.offset(match.data()));
}

void act(grammar::closing /*rule*/, Match /*match*/, Builder& builder) {
  builder.brackets.pop_back();
}

template <int change>
void act(grammar::deepen<change> /*rule*/, Match match, Builder& builder) {
  builder.nesting += change;
  if (builder.nesting > limits::nesting) {
    builder.fail(match.data(),
                 {fmt::format("the formula is nested more than {} deep", limits::nesting),
                  "Give its parts definitions of their own"});
  }
}

template <bool wants_operand>
void act(grammar::fault<wants_operand> /*rule*/, Match match, Builder& builder) {
  const std::size_t at = match.data() - builder.text.data();
  if (at == builder.text.size() && !builder.brackets.empty()) {
    throw FormulaError(builder.source, builder.brackets.back(), "this '(' is never closed",
                       "Add a ')'");
  }
  builder.fail(match.data(), diagnose(builder.text, at, wants_operand));
}

void act(grammar::number /*rule*/, Match match, Builder& builder) {
  builder.begin(Kind::number, match.data());
  try {
    builder.open.back().number = Real::parse(match);
  } catch (const std::invalid_argument&) {
    builder.fail(match.data(),
                 {"a number may have at most 2000 characters, and an exponent up to 9999"});
  }
  builder.end();
}

void act(grammar::name /*rule*/, Match match, Builder& builder) {
  if (match.size() > limits::name_length) {
    builder.fail(match.data(),
                 {fmt::format("a name may have at most {} characters", limits::name_length)});
  }
  builder.begin(Kind::name, match.data());
  builder.open.back().name = match;
}

template <class Rule>
struct Action : peg::nothing<Rule> {};

template <class Rule>
  requires requires(Builder& builder) { act(Rule{}, Match{}, builder); }
struct Action<Rule> {
  template <class Input>
  static void apply(const Input& input, Builder& builder) {
    act(Rule{}, input.string_view(), builder);
  }
};

// The number of bytes that the rule matched.
template <class Rule>
std::size_t read(const std::string& text, Builder& builder) {
  peg::memory_input<peg::tracking_mode::lazy> input(text, "");
  peg::parse<Rule, Action>(input, builder);
  return input.current() - text.data();
}

}  // namespace

Syntax parse(const Source& source) {
  if (source.text.size() > limits::formula_bytes) {
    throw FormulaError(source, 0,
                       fmt::format("the formula is longer than {} bytes", limits::formula_bytes));
  }
  Builder builder{source};
  const std::size_t valid = read<grammar::characters>(source.text, builder);
  if (valid < source.text.size()) {
    throw FormulaError(source, valid, "the text is not UTF-8");
  }
  builder.offsets.push_back(valid);
  builder.open.emplace_back();
  read<grammar::whole>(builder.text, builder);
  return {source, std::move(builder.open[0].parts[0])};
}

}  // namespace sgdcheck::language
