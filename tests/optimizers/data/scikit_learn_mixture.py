"""Prints scikit_learn_mixture.json: points, and what scikit-learn makes of them."""

import json

import numpy as np
import sklearn
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score
from sklearn.mixture import GaussianMixture

ITERATIONS = 12

# Three overlapping, correlated clusters in three dimensions, so that EM has work to do.
random = np.random.default_rng(1)
points = np.vstack(
    [
        centre + 0.6 * random.normal(size=(size, 3)) @ random.normal(size=(3, 3))
        for centre, size in [((0, 0, 0), 40), ((3, 0, 1), 30), ((0, 3, -1), 20)]
    ]
).round(3)
start = np.arange(len(points)) // 30
groups = [points[start == c] for c in range(3)]
mixture = GaussianMixture(
    3,
    tol=0,
    reg_covar=0,
    max_iter=ITERATIONS,
    weights_init=[len(group) / len(points) for group in groups],
    means_init=[group.mean(axis=0) for group in groups],
    precisions_init=[np.linalg.inv(np.cov(group.T, bias=True)) for group in groups],
).fit(points)
labels = mixture.predict(points)

expected = {
    "version": sklearn.__version__,
    "coordinates": points.T.tolist(),
    "start": start.tolist(),
    "iterations": ITERATIONS,
    "weights": mixture.weights_.tolist(),
    "means": mixture.means_.tolist(),
    "covariances": mixture.covariances_.reshape(3, -1).tolist(),
    "log_likelihood": mixture.score(points),
    "labels": labels.tolist(),
    "silhouette": silhouette_score(points, labels),
    "silhouette_with_first_alone": silhouette_score(points, [3, *labels[1:]]),
    "k_means": KMeans(3, n_init=50, random_state=1).fit_predict(points).tolist(),
}
fields = (f'  "{name}": {json.dumps(value)}' for name, value in expected.items())
print("{\n" + ",\n".join(fields) + "\n}")
