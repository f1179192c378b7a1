#pragma once

#include "model/core/Progress.h"
#include "model/project/Project.h"

/// The files that a project names by address. Nothing here runs unless the user asks for it.
namespace fitcanyon {

struct WantedFile {
    QString path; ///< In the downloads folder.
    bool staysRemote = false; ///< A bigWig of scores, of which only what is looked at is fetched.
};

/// Those that are not in the downloads folder. With `whole`, also the conservation scores that are read remotely.
std::vector<WantedFile> missingDownloads(const Project& project, bool whole = false);

/// "3 files from hgdownload.soe.ucsc.edu, compgen.cshl.edu"
QString describeDownloads(const std::vector<WantedFile>& files);

/// Throws, with advice, if a file that the models need has not been downloaded.
void requireDownloads(const Project& project);

struct FailedDownload {
    WantedFile file;
    QString problem;
    bool wouldComeWhole = false;
};

/// Tries every file, and returns the failures.
std::vector<FailedDownload> fetchFiles(const std::vector<WantedFile>& files, const Progress& progress);

/// What the servers say of the files' size, in words. Throws if one cannot be had.
QString askForSizes(const std::vector<WantedFile>& files, const Progress& progress);

/// Puts the user's own copies in the place of files of the same names. `copies` may hold folders to search. With
/// one file and one copy, the name does not matter. Throws if none matches.
void useLocalCopies(Project& project, const std::vector<WantedFile>& files, const QStringList& copies,
                    const Progress& progress);

void leaveOut(Project& project, const std::vector<WantedFile>& files);

/// Where the project names an archive that is now unpacked, points it at the summaries or the definition file within.
void lookIntoArchives(Project& project);

}
