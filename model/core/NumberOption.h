#pragma once

namespace fitcanyon {

/// A number that the user sets. Its command-line option and its box in the window are both made from this.
struct NumberOption {
    const char* name;
    const char* help;
    double low;
    double high;
    double usual;
    int decimals = 0; ///< Those that the window shows. With none, only whole numbers are taken.
};

}
