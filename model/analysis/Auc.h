#pragma once

#include <QList>
#include <QPointF>

#include <span>
#include <vector>

/// How well a score separates two classes of variants, when variants of one gene are not independent.
namespace fitcanyon {

struct LabelledVariant {
    bool isPositive;
    int gene; ///< Any number that variants of one gene share.
};

struct AucEstimate {
    double value;
    double low; ///< The ends of a 95% interval.
    double high;
};

/// Of one class of variants.
struct ClassSize {
    int variants = 0;
    int genes = 0;
    /// As many equally large genes would tell as much (Kish's effective size).
    double effectiveGenes = 0;
};

ClassSize classSizeOf(std::span<const LabelledVariant> variants, bool positive);

/// The ROC curve of one score, and the area under it with each gene left out in turn (the jackknife).
class Auc {
public:
    /// Each class must have variants in at least two genes.
    Auc(std::span<const LabelledVariant> variants, std::span<const float> scores);

    AucEstimate area() const;
    /// This area less that of another score of the same variants.
    AucEstimate gainOver(const Auc& other) const;

    double averagePrecision() const { return m_averagePrecision; }
    const QList<QPointF>& roc() const { return m_roc; }
    const QList<QPointF>& precisionRecall() const { return m_precisionRecall; }

private:
    double halfWidth(std::span<const double> withoutEachGene) const;
    /// An area of exactly 0 or 1 shows the jackknife no spread. If it is `perfectArea`, this is how far off it may be:
    /// the binomial bound for as many successes as there are genes. Otherwise 0.
    double doubtAt(double perfectArea) const;

    double m_area = 0;
    std::vector<double> m_withoutEachGene;
    double m_effectiveGenes;
    double m_averagePrecision = 0;
    QList<QPointF> m_roc{{0, 0}};
    QList<QPointF> m_precisionRecall;
};

}
