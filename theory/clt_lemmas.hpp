#pragma once

#include <sgdcheck/theory/formula.hpp>

// Bonnerjee, Han and Wu state Lemmas 10 to 13 and 18 as orders of magnitude. These are the sharp
// constants, for the momentum β; plain SGD has β = 0. Those of Lemmas 11 and 18 are the traces of
// the limit covariances.
namespace sgdcheck::theory {

/// Lemma 10: the limit of E|vₙ|²/ηₙ².
inline constexpr auto velocity_limit =
    formula("clt.velocity_limit", {"trace_s", "beta"},
            []<class T>(T trace_s, T beta) -> T { return trace_s / (1 - beta * beta); });

/// Before (3.7): the value that C₀ must exceed.
inline constexpr auto least_young_constant = formula(
    "clt.c0_min", {"beta"}, []<class T>(T beta) -> T { return beta * beta / (1 - beta * beta); });

/// After (C.19): the limit of E[(θₙ − a)·vₙ]/ηₙ².
inline constexpr auto cross_moment_limit =
    formula("clt.cross_moment_limit", {"trace_s", "beta"},
            []<class T>(T trace_s, T beta) -> T { return -trace_s / (2 * (1 - beta * beta)); });

/// Lemma 12 and (C.5) on the line: the limit of E|θₙ − θₙ⁽¹⁾|²/ηₙ², where the noise has the
/// variance `s` at a and its amplitude has this slope.
inline constexpr auto noise_gap_limit =
    formula("clt.noise_gap_limit", {"s", "slope", "lambda", "beta"},
            []<class T>(T s, T slope, T lambda, T beta) -> T {
              const T factor = slope / (2 * lambda * (1 - beta));
              return s * factor * factor;
            });

/// (B.5) and (C.6) on the line, for F′ = λu + c|u|^p at u = θ − a: the limit of
/// E|θₙ⁽¹⁾ − θₙ⁽²⁾|/ηₙ^(p/2), where `moment` is that of E|u|^p/ηₙ^(p/2).
inline constexpr auto drift_gap_limit =
    formula("clt.drift_gap_limit", {"c", "lambda", "moment"},
            []<class T>(T c, T lambda, T moment) -> T { return abs(c) * moment / lambda; });

}  // namespace sgdcheck::theory
