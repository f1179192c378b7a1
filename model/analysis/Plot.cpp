#include "model/analysis/Plot.h"

#include <numeric>

namespace fitcanyon {

void Distribution::add(float score, double count)
{
    if (std::isnan(score))
        return;
    histogram[std::clamp(int(score * steps), 0, steps - 1)] += count;
    sum += score * count;
}

void Distribution::add(const Distribution& other)
{
    std::ranges::transform(histogram, other.histogram, histogram.begin(), std::plus());
    sum += other.sum;
}

double Distribution::bases() const
{
    return std::accumulate(histogram.begin(), histogram.end(), 0.0);
}

double Distribution::quantile(double share) const
{
    double left = share * bases();
    for (int step = 0; step < steps; ++step) {
        left -= histogram[step];
        if (histogram[step] > 0 && left <= 0)
            return (step + 0.5) / steps;
    }
    return notANumber;
}

double Distribution::shareAbove(double score) const
{
    return std::accumulate(histogram.begin() + std::clamp<long>(std::lround(score * steps), 0, steps), histogram.end(),
                           0.0)
        / bases();
}

}
