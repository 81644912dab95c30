#pragma once

/* What the reader and the writer of packed profiles agree on. */

#define BALLAST_PPK_MAGIC "\0P\0P\0K"
#define BALLAST_PPK_VERSION 2
#define BALLAST_PPK_MAX_METRICS 4096
#define BALLAST_PPK_MAX_TEXT 65535
#define BALLAST_PPK_MAX_GROUPS 1000000
#define BALLAST_PPK_MAX_ENTRIES 20000000 /* of any other list */

/* Each timer and each thread takes memory for every metric, even without a value. This limits either product. */
#define BALLAST_PPK_MAX_CELLS 100000000

/* Metadata which says that every call path starts at a root, so that the reader need not work out a depth. */
#define BALLAST_PPK_PATHS_KEY "Ballast Call Paths"
#define BALLAST_PPK_PATHS_COMPLETE "complete"

/*
 * A trial with statistics alone is packed as one thread that holds its sums. The header's reserved bytes, which
 * ParaProf skips, then hold this mark and:
 *
 *   i32 threads                                        0 if their number is unknown
 *   {f64 squares, f64 min, f64 max, i32 threads}       for each column of each timer, as in a BallastSummary
 *   i32 threads                                        for each user event
 */
#define BALLAST_PPK_STATISTICS_MARK "Ballast statistics 1"
#define BALLAST_PPK_SUMMARY_SIZE 28
