"""Identities in random expressions, and near misses of them."""

from comparison import nearly_equal
from expressions import Level, free_scope
from polynomials import expand

from . import family, slow_family

PRODUCTS = ["A*B", "(A + B)^2", "(A + F)*(B + G)", "(X + F)^K", "A*B - C^2", "(A - B)*(X + F)"]
RATIONAL = [
    "A/P + B/Q = (A*Q + B*P)/(P*Q)",
    "(P^2 - Q^2)/(P + Q) = P - Q",
    "1/(1/P + 1/Q) = P*Q/(P + Q)",
    "A/(P*(P + D)) = (A/P - A/(P + D))/D",
    "(A^3 + D*A)/(A^2 + D) = A",
    "(A/P)^-0 + A*P^-2 = 1 + A/P/P",
]
ROOTS = [
    "sqrt(A^2) = abs(A)",
    "sqrt(P)^2 + A = P + A",
    "sqrt(P*Q) = sqrt(P)*sqrt(Q)",
    "(sqrt(P) - sqrt(Q))*(sqrt(P) + sqrt(Q)) = P - Q",
    "sqrt(P + D + 2*sqrt(P*D)) = sqrt(P) + sqrt(D)",
    "1/(sqrt(A^2 + 1) - A) = sqrt(A^2 + 1) + A",
    "(P^(1/K))^K = P",
    "P^(3/2) = P*sqrt(P)",
    "(A^2)^(1/2) = max(A, -A)",
    "max(A, B) - min(A, B) = abs(A - B)",
]
EXP_AND_LOG = [
    "exp(A + B) = exp(A)*exp(B)",
    "log(P*Q) = log(P) + log(Q)",
    "exp(log(P)) = P",
    "log(exp(A)) = A",
    "log(P^F) = F*log(P)",
    "P^A = exp(A*log(P))",
    "P^(A + B) = P^A*P^B",
    "(P*Q)^A = P^A*Q^A",
    "log(1 + exp(A)) = A + log(1 + exp(-A))",
    "tanh(A) = 1 - 2/(exp(2*A) + 1)",
]
TRIGONOMETRIC = [
    "sin(A)^2 + cos(A)^2 = 1",
    "sin(A + B) = sin(A)*cos(B) + cos(A)*sin(B)",
    "cos(2*A) = 1 - 2*sin(A)^2",
    "sin(A + 2*K*pi) = sin(A)",
    "cos(A) = sin(pi/2 - A)",
    "atan(P) + atan(1/P) = pi/2",
    "sin(atan(A)) = A/sqrt(1 + A^2)",
]


def instance(scope, identities):
    return nearly_equal(scope, *scope.fill(*scope.rng.choice(identities).split(" = ")))


@family
def identity_polynomial(rng):
    scope = free_scope(rng, Level.POLYNOMIAL)
    product = scope.fill(rng.choice(PRODUCTS))
    return nearly_equal(scope, product, expand(product))


@family
def identity_rational(rng):
    return instance(free_scope(rng, Level.RATIONAL), RATIONAL)


@family
def identity_root(rng):
    return instance(free_scope(rng, Level.POLYNOMIAL), ROOTS)


@slow_family
def identity_exp_log(rng):
    return instance(free_scope(rng), EXP_AND_LOG)


@slow_family
def identity_trigonometric(rng):
    return instance(free_scope(rng), TRIGONOMETRIC)
