#pragma once

#include <cstdint>

/// The bigWig and bigBed layout (Kent et al. 2010, supplement), as reader and writer share it.
namespace fitcanyon::big {

constexpr uint32_t wigMagic = 0x888FFC26;
constexpr uint32_t bedMagic = 0x8789F2EB;
constexpr uint32_t chromosomeTreeMagic = 0x78CA8C91;
constexpr uint32_t indexMagic = 0x2468ACE0;

constexpr int headerBytes = 64;
constexpr int zoomHeaderBytes = 24;
constexpr int summaryBytes = 40;
constexpr int chromosomeTreeHeaderBytes = 32;
constexpr int indexHeaderBytes = 48;
constexpr int nodeHeaderBytes = 4;
constexpr int indexLeafBytes = 32;
constexpr int indexBranchBytes = 24;

enum SectionType : uint8_t { BedGraphSection = 1, VariableStepSection = 2, FixedStepSection = 3 };

/// The statistics of a stretch at a zoom level.
struct ZoomRecord {
    uint32_t chromosome = 0;
    uint32_t start = 0;
    uint32_t end = 0;
    uint32_t bases = 0;
    float minimum = 0;
    float maximum = 0;
    float sum = 0;
    float sumOfSquares = 0;
};

}
