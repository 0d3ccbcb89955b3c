// Decoding with a cache, which takes the prompt one token at a time too.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

using Vector = std::vector<double>;

struct Layer {
    Vector wq, wk, wv, wo, keys, values;
};

static bool fill(Vector &values, int count) {
    values.resize(count);
    for (double &value : values)
        if (std::scanf("%lf", &value) != 1) return false;
    return true;
}

static Vector project(const Vector &x, const Vector &w) {
    const size_t d = x.size();
    Vector result(d);
    for (size_t i = 0; i < d; i++)
        for (size_t j = 0; j < d; j++) result[j] += x[i] * w[i * d + j];
    return result;
}

static Vector rotate(Vector x, int m, double base, int position) {
    for (size_t i = 0; i < x.size(); i += 2) {
        const double angle = position / std::pow(base, double(i % m) / m), first = x[i];
        x[i] = first * std::cos(angle) - x[i + 1] * std::sin(angle);
        x[i + 1] = first * std::sin(angle) + x[i + 1] * std::cos(angle);
    }
    return x;
}

// Adds the token to the layer's cache, and the layer's output to the token.
static void advance(Layer &layer, Vector &x, int m, double base, int position) {
    const int d = x.size();
    const Vector q = rotate(project(x, layer.wq), m, base, position);
    for (double key : rotate(project(x, layer.wk), m, base, position)) layer.keys.push_back(key);
    for (double value : project(x, layer.wv)) layer.values.push_back(value);

    Vector mixed(d);
    for (int start = 0; start < d; start += m) {
        Vector scores(position + 1);
        for (int j = 0; j <= position; j++)
            for (int c = start; c < start + m; c++) scores[j] += q[c] * layer.keys[j * d + c];
        const double top = *std::max_element(scores.begin(), scores.end());
        double total = 0;
        for (int j = 0; j <= position; j++) {
            const double weight = std::exp((scores[j] - top) / std::sqrt(m));
            total += weight;
            for (int c = start; c < start + m; c++) mixed[c] += weight * layer.values[j * d + c];
        }
        for (int c = start; c < start + m; c++) mixed[c] /= total;
    }
    const Vector update = project(mixed, layer.wo);
    for (int c = 0; c < d; c++) x[c] += update[c];
}

int main() {
    int batch, n, steps, depth, heads, d;
    double base;
    if (std::scanf("%d %d %d %d %d %d %lf", &batch, &n, &steps, &depth, &heads, &d, &base) != 7)
        return 1;
    std::vector<Vector> prompt(batch * n);
    for (Vector &token : prompt)
        if (!fill(token, d)) return 1;
    std::vector<Layer> model(depth);
    for (Layer &layer : model)
        for (Vector *matrix : {&layer.wq, &layer.wk, &layer.wv, &layer.wo})
            if (!fill(*matrix, d * d)) return 1;

    for (int sequence = 0; sequence < batch; sequence++) {
        std::vector<Layer> layers = model;
        Vector x;
        for (int position = 0; position < n + steps - 1; position++) {
            if (position < n) x = prompt[sequence * n + position];
            for (Layer &layer : layers) advance(layer, x, d / heads, base, position);
            if (position < n - 1) continue;
            for (int c = 0; c < d; c++) {
                std::printf("%.12g%c", x[c], c + 1 < d ? ' ' : '\n');
                x[c] = std::tanh(x[c]);
            }
        }
    }
}
