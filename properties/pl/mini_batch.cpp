#include <sgdcheck/fixtures/manifolds.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

Statement batches_are_unbiased(Case& draw, Context& /*use*/) {
  const Manifold m = draw_manifold(draw);
  const std::size_t size = draw.size("batch", 1, 3);
  const auto [r, theta] = draw_point(draw, m);
  const Vector slope = m.f.gradient(theta);
  const Outcomes<Vector> batches = m.mini_batch_gradient(size)(theta);
  const Real variance =
      expectation(batches, [&](const Vector& g) { return squared_norm(g - slope); });
  Real one_sample = -squared_norm(slope);
  for (const SmoothFunction::Function& loss : m.losses) {
    one_sample +=
        squared_norm(SmoothFunction(m.dimension(), loss).gradient(theta)) / m.losses.size();
  }
  const Statement is_noisy = Real(size) > 1 && variance > 0;
  draw.must_see("noisy batches on the valley", is_noisy && fact(m.family == Family::valley));
  draw.must_see("noisy batches on the product", is_noisy && fact(m.family == Family::product));
  return all_of({
      (variance <= m.constants(r * m.length).sigma / size * m.f(theta)).named("(A4)"),
      equal(expectation(batches, [](const Vector& g) { return g; }), slope).named("the mean"),
      (variance == one_sample / size).named("the variance"),
  });
}

const Registered mini_batch{{
    .id = "pl/mini-batch",
    .source = kassing_kruse("Section 1"),
    .statement = "over all batches of M samples drawn with replacement, the batch gradient has the "
                 "mean grad f and 1/M of one sample's variance, which is at most sigma*(f - f*)",
    .cases = 60,
    .check = batches_are_unbiased,
}};

}  // namespace
}  // namespace sgdcheck
