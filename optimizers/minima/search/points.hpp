#pragma once

#include <cmath>
#include <numeric>
#include <vector>

#include <sgdcheck/engine/evidence/samples.hpp>

// Vectors and symmetric matrices of plain doubles, for the search.
namespace sgdcheck::minima {

using Point = std::vector<double>;
using Square = std::vector<double>;  ///< Row after row.

inline double inner(const Point& a, const Point& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}
inline double length(const Point& a) { return std::sqrt(inner(a, a)); }
double distance(const Point& a, const Point& b);
/// from + factor · direction
Point moved(Point from, double factor, const Point& direction);
Point normalised(Point a);
Point times(const Square& matrix, const Point& a);
/// |a|ᵀ|b|
double gross_inner(const Point& a, const Point& b);
/// |v|ᵀ|matrix||v|: the size of the terms that cancel in vᵀ·matrix·v.
double gross_form(const Square& matrix, const Point& v);
bool all_finite(const std::vector<double>& values);
/// Of the finite values; 0 if there is none.
double quantile(std::vector<double> values, double level);

struct Mode {
  double value;
  Point direction;
};

/// The eigenvalues of a finite symmetric matrix, ascending. Those that are small only because the
/// coordinates are badly scaled keep their relative accuracy.
std::vector<Mode> modes_of(const Square& symmetric);

}  // namespace sgdcheck::minima
