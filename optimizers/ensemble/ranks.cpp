#include <sgdcheck/optimizers/ensemble/ranks.hpp>

#include <utility>

namespace sgdcheck {
namespace {

constinit const Ranks alone;
thread_local const Ranks* current = &alone;

}  // namespace

const Ranks& ranks() { return *current; }

WorkingWith::WorkingWith() : WorkingWith(alone) {}
WorkingWith::WorkingWith(const Ranks& others) : before_(std::exchange(current, &others)) {}
WorkingWith::~WorkingWith() { current = before_; }

}  // namespace sgdcheck
