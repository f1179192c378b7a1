#pragma once

/// Ctrl+C, and a scheduler's request to end. The work unwinds like a cancelled one, which removes its drafts and locks.
namespace fitcanyon {

void catchInterrupts();
/// Throws Cancelled once a signal has come.
void checkForInterrupt();
/// Ends the program by the signal that came, if any, so that a shell's loop stops too.
void endIfInterrupted();

}
