"""Constants that are equal, or nearly so."""

from comparison import Comparison, at_all_cases, nearly_equal
from expressions import Level, Scope

from . import family

TIES = [
    "0.1*K + 0.2*K = 0.3*K",
    "D/3*3 = D",
    "(S + F) - S = F",
    "(1 + M)^2 - 1 = 2*M + M^2",
    "sqrt(D^2) = D",
    "sqrt(D)^2 = D",
    "sqrt(D*S)*sqrt(E/S) = sqrt(D*E)",
    "sqrt(1 + M) - 1 = M/(sqrt(1 + M) + 1)",
    "(D^(1/K))^K = D",
    "exp(log(D)) = D",
    "log(exp(F)) = F",
    "log(D^K) = K*log(D)",
    "exp(M)*exp(-M) = 1",
    "sin(K*pi) = 0",
    "cos(pi/3) = 1/2",
    "4*atan(1) = pi",
    "sin(F)^2 + cos(F)^2 = 1",
]
# Each left side is below its right side, by about M or a power of it.
CLOSE = [
    "1 < exp(M)",
    "1 + M < exp(M)",
    "log(1 + M) < M",
    "cos(M) < 1",
    "sin(M) < M",
    "tanh(M) < M",
    "atan(M) < M",
    "atan(1/M) < pi/2",
    "sqrt(1 + M) < 1 + M/2",
    "sqrt(D) < sqrt(D + M)",
    "sin(pi + M) < 0",
]


def tie(scope):
    return nearly_equal(scope, *scope.fill(*scope.rng.choice(TIES).split(" = ")))


def close_pair(scope):
    smaller, larger = scope.fill(*scope.rng.choice(CLOSE).split(" < "))
    return Comparison(scope, smaller, larger, {-1: scope.point})


def decimal_expansion(scope):
    constant = Scope(scope.rng, Level.TRANSCENDENTAL).fill("A + sqrt(P)", depth=3)
    return at_all_cases(scope, constant, [scope.point])


@family
def close_constants(rng):
    """Any variable is only there for what is built on the comparison."""
    scope = Scope(rng).add_free("x" * rng.randint(0, 1))
    return rng.choice([tie, tie, close_pair, decimal_expansion])(scope)
