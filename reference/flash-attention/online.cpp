// Causal attention by the online softmax, one key at a time.
#include <cmath>
#include <cstdio>
#include <vector>

using Vector = std::vector<double>;

static bool fill(Vector &values) {
    for (double &value : values)
        if (std::scanf("%lf", &value) != 1) return false;
    return true;
}

int main() {
    int n, d, dv;
    if (std::scanf("%d %d %d", &n, &d, &dv) != 3) return 1;
    Vector q(n * d), k(n * d), v(n * dv);
    if (!fill(q) || !fill(k) || !fill(v)) return 1;

    const double scale = 1 / std::sqrt(d);
    for (int i = 0; i < n; i++) {
        double top = -INFINITY, total = 0;
        Vector mixed(dv);
        for (int j = 0; j <= i; j++) {
            double score = 0;
            for (int c = 0; c < d; c++) score += q[i * d + c] * k[j * d + c];
            score *= scale;
            if (score > top) {
                const double shrink = std::exp(top - score);
                total *= shrink;
                for (double &entry : mixed) entry *= shrink;
                top = score;
            }
            const double weight = std::exp(score - top);
            total += weight;
            for (int c = 0; c < dv; c++) mixed[c] += weight * v[j * dv + c];
        }
        for (int c = 0; c < dv; c++)
            std::printf("%.10g%c", mixed[c] / total, c + 1 < dv ? ' ' : '\n');
    }
}
