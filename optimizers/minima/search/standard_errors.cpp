// The jackknife's variance by one Newton step for each row left out: HC3 of MacKinnon and White
// (1985), for any loss.
#include <sgdcheck/optimizers/minima/search/standard_errors.hpp>

#include <algorithm>

#include <fmt/format.h>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

#include <sgdcheck/optimizers/minima/rows.hpp>

namespace sgdcheck::minima {
namespace {

/// Above this leverage the fit passes through a row whatever it holds, so its residual says
/// nothing.
constexpr double full_leverage = 0.99;

/// The modes, scaled so that the Hessian of the rows' total loss is the identity along them.
std::vector<Point> whitened(const std::vector<Mode>& modes, std::size_t rows) {
  std::vector<Point> axes;
  axes.reserve(modes.size());
  for (const auto& [value, v] : modes) {
    axes.push_back(moved(Point(v.size()), 1 / std::sqrt(static_cast<double>(rows) * value), v));
  }
  return axes;
}

class Jackknife {
 public:
  Jackknife(Point minimum, std::vector<Point> axes)
      : minimum_(std::move(minimum)), axes_(std::move(axes)), own_(axes_.size()), borrowed_(own_) {}

  void add(const ExpectedLoss& rows, double least_leverage) {
    Samples slopes(axes_.size(), rows.rows());
    Point leverages(rows.rows());
    for (std::size_t k = 0; k < axes_.size(); ++k) {
      const Samples found = along(rows, axes_[k]);
      std::ranges::copy(found.coordinate(1), slopes.coordinate(k).begin());
      for (std::size_t j = 0; j < axes_.size(); ++j) {
        std::ranges::transform(leverages, found.coordinate(2 + j), leverages.begin(),
                               [v = axes_[k][j]](double sum, double h) { return sum + v * h; });
      }
    }
    for (std::size_t i = 0; i < leverages.size(); ++i) {
      if (leverages[i] > full_leverage) {
        borrow(rows.on_rows({i}));
      } else {
        leave_out(sample_at(slopes, i), std::max(leverages[i], least_leverage));
      }
    }
  }

  std::size_t borrowing_rows() const { return borrowing_rows_; }
  double variance(std::size_t j) const {
    return own_[j] + std::max(0.0, borrowed_[j]) * squared_residuals_ / freedom_;
  }

 private:
  Samples along(const ExpectedLoss& rows, const Point& direction) const {
    Point input = minimum_;
    input.insert(input.end(), direction.begin(), direction.end());
    return rows.along_on_each_row(input);
  }

  Point combined(const Point& amounts) const {
    Point sum(axes_.size());
    for (std::size_t k = 0; k < axes_.size(); ++k) {
      sum = moved(std::move(sum), amounts[k], axes_[k]);
    }
    return sum;
  }

  void leave_out(const Point& slopes, double leverage) {
    const Point shift = combined(slopes);
    for (std::size_t j = 0; j < shift.size(); ++j) {
      own_[j] += std::pow(shift[j] / (1 - leverage), 2);
    }
    squared_residuals_ += inner(slopes, slopes) / leverage;
    freedom_ += 1 - leverage;
  }

  // The diagonal of H⁻¹·Hᵢ·H⁻¹: the row's part of the classical variance, but for its factor.
  void borrow(const ExpectedLoss& row) {
    ++borrowing_rows_;
    for (const Point& axis : axes_) {
      const Point found = sample_at(along(row, axis), 0);
      const Point product(found.begin() + 2, found.end());
      Point amounts(axes_.size());
      std::ranges::transform(axes_, amounts.begin(),
                             [&](const Point& other) { return inner(other, product); });
      const Point shift = combined(amounts);
      for (std::size_t j = 0; j < shift.size(); ++j) {
        borrowed_[j] += axis[j] * shift[j];
      }
    }
  }

  Point minimum_;
  std::vector<Point> axes_;
  Point own_;
  Point borrowed_;
  double squared_residuals_ = 0;
  double freedom_ = 0;
  std::size_t borrowing_rows_ = 0;
};

/// Two errors then cover as often under Student's law as under the normal one.
double few_rows_factor(std::size_t freedom) {
  const double level = boost::math::cdf(boost::math::normal(), 2);
  return boost::math::quantile(boost::math::students_t(static_cast<double>(freedom)), level) / 2;
}

}  // namespace

StandardErrors standard_errors(const ExpectedLoss& loss, const Point& minimum,
                               const std::vector<Mode>& modes) {
  const std::size_t d = minimum.size();
  if (loss.rows() <= d) {
    return {.note = "There are no more rows than variables, so the data cannot tell the errors."};
  }
  // A row's own curvature may be 0 or negative, but the residuals divide by its leverage.
  const double least_leverage = (1 - full_leverage) / static_cast<double>(loss.rows());
  Jackknife jackknife(minimum, whitened(modes, loss.rows()));
  for_each_stretch(loss, [&](const ExpectedLoss& rows, std::size_t /*first*/) {
    jackknife.add(rows, least_leverage);
  });
  StandardErrors result;
  const double factor = few_rows_factor(loss.rows() - d);
  for (std::size_t j = 0; j < d; ++j) {
    result.values.push_back(factor * std::sqrt(jackknife.variance(j)));
  }
  if (!all_finite(result.values)) {
    return {.note = "The fit rests on single rows, so the data cannot tell the errors."};
  }
  if (const std::size_t count = jackknife.borrowing_rows(); count > 0) {
    result.note = fmt::format(
        "The fit passes through {} row{} by force. The errors take {} to be as noisy as the "
        "others.",
        count, count == 1 ? "" : "s", count == 1 ? "it" : "them");
  }
  return result;
}

}  // namespace sgdcheck::minima
