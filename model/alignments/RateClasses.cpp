#include "model/alignments/RateClasses.h"

#include <numeric>

namespace fitcanyon {
namespace {

using LogFactors = std::array<float, 3>;

/// Some contexts, and the factor in which they differ most.
struct Box {
    Box(std::span<int> members, const std::vector<LogFactors>& logs) : contexts(members)
    {
        for (size_t candidate = 0; candidate < LogFactors().size(); ++candidate) {
            double sum = 0;
            double squares = 0;
            for (const int context : contexts) {
                sum += logs[context][candidate];
                squares += double(logs[context][candidate]) * logs[context][candidate];
            }
            const double average = sum / double(contexts.size());
            if (squares - sum * average > scatter)
                std::tie(axis, mean, scatter) = std::tuple(candidate, average, squares - sum * average);
        }
    }

    std::span<int> contexts;
    size_t axis = 0;
    double mean = 0;
    double scatter = 0;
};

}

RateClasses::RateClasses(std::span<const RateFactors> byContext)
{
    for (const RateFactors& own : byContext) {
        const auto known = std::ranges::find(factors, own);
        classOfContext.push_back(uint8_t(known - factors.begin()));
        if (known == factors.end())
            factors.push_back(own);
    }
}

void roundToClasses(std::span<RateFactors> byContext, std::span<const float> shares)
{
    std::vector<LogFactors> logs;
    for (const RateFactors& own : byContext)
        logs.push_back({std::log(own.lambda), std::log(own.rareT), std::log(own.commonT)});
    std::vector<int> contexts(byContext.size());
    std::iota(contexts.begin(), contexts.end(), 0);

    // The widest box is halved, until none scatters more than a hundred contexts that are each 1% off.
    constexpr double negligible = 0.01;
    std::vector<Box> boxes{{contexts, logs}};
    while (boxes.size() < RateClasses::most) {
        Box& widest = *std::ranges::max_element(boxes, {}, &Box::scatter);
        if (widest.scatter < negligible)
            break;
        const std::span<int> upper = std::ranges::stable_partition(
            widest.contexts, [&](int context) { return logs[context][widest.axis] < widest.mean; });
        widest = Box(widest.contexts.first(widest.contexts.size() - upper.size()), logs);
        boxes.emplace_back(upper, logs);
    }

    for (const Box& box : boxes) {
        RateFactors mean;
        for (const auto factor : {&RateFactors::lambda, &RateFactors::t, &RateFactors::rareT, &RateFactors::commonT}) {
            double sum = 0;
            double weight = 0;
            for (const int context : box.contexts) {
                sum += double(shares[context]) * (byContext[context].*factor);
                weight += shares[context];
            }
            mean.*factor = float(sum / weight);
        }
        for (const int context : box.contexts)
            byContext[context] = mean;
    }
}

}
