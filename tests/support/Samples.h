#pragma once

#include <QByteArrayList>

/// Small files of each format, for tests and as the fuzzer's seeds.
namespace fitcanyon::test {

/// On chr1: a forward gene with two exons and a reverse one with one, in each gene format.
inline const QByteArray sampleBed12 = "chr1\t100\t400\tFWD|T1\t0\t+\t110\t305\t0\t2\t17,100,\t0,200,"
                                      "\nchr1\t1000\t1030\tREV|T2\t0\t-\t1010\t1019\t0\t1\t30\t0\n";
inline const QByteArray sampleRefFlat = "FWD\tT1\tchr1\t+\t100\t400\t110\t305\t2\t100,300,\t117,400,\nREV\tT2\tchr1\t-"
                                        "\t1000\t1030\t1010\t1019\t1\t1000,\t1030,\n";
inline const QByteArray sampleGenePred =
    "585\tT1\tchr1\t+\t100\t400\t110\t305\t2\t100,300,\t117,400,\t0\tFWD\tcmpl\tcmpl\t0,1,\n"
    "585\tT2\tchr1\t-\t1000\t1030\t1010\t1019\t1\t1000,\t1030,\t0\tREV\tcmpl\tcmpl\t0,\n";
inline const QByteArray sampleGtf =
    "1\tx\tCDS\t301\t302\t.\t+\t2\tnote \"a; transcript_id b\"; gene_id \"FWD\"; transcript_id \"T1\";\n"
    "1\tx\tstop_codon\t303\t305\t.\t+\t0\tgene_id \"FWD\"; transcript_id \"T1\";\n"
    "1\tx\texon\t101\t117\t.\t+\t.\tgene_id \"FWD\"; transcript_id \"T1\";\n"
    "1\tx\texon\t301\t400\t.\t+\t.\tgene_id \"FWD\"; transcript_id \"T1\";\n"
    "1\tx\tCDS\t111\t117\t.\t+\t0\tgene_id \"FWD\"; transcript_id \"T1\";\n"
    "1\tx\tgene\t1001\t1030\t.\t-\t.\tgene_id \"G2\"; gene_name \"REV\";\n"
    "1\tx\texon\t1001\t1030\t.\t-\t.\tgene_id \"G2\"; transcript_id \"T2\";\n"
    "1\tx\tCDS\t1011\t1019\t.\t-\t0\tgene_id \"G2\"; transcript_id \"T2\";\n";
inline const QByteArray sampleGff3 =
    "##gff-version "
    "3\n1\tx\tgene\t101\t400\t.\t+\t.\tID=gene:G1;Name=FWD\n1\tx\tmRNA\t101\t400\t.\t+\t.\tID=T1;Parent=gene:G1\n"
    "1\tx\texon\t101\t117\t.\t+\t.\tParent=T1\n1\tx\texon\t301\t400\t.\t+\t.\tParent=T1\n"
    "1\tx\tCDS\t111\t117\t.\t+\t0\tID=c;Parent=T1\n1\tx\tCDS\t301\t305\t.\t+\t2\tID=c;Parent=T1\n"
    "1\tx\tgene\t1001\t1030\t.\t-\t.\tID=G2;Name=R%45V\n1\tx\tmRNA\t1001\t1030\t.\t-\t.\tID=T2;Parent=G2\n"
    "1\tx\texon\t1001\t1030\t.\t-\t.\tParent=T2\n1\tx\tCDS\t1011\t1019\t.\t-\t0\tParent=T2\n##FASTA\n>1\nACGT\n";

inline const QByteArray sampleIns =
    "samples 108\nblock chr1:0-100 theta 0.001 lambda 0.005\nsite chr1:0 M 0.99999\nsite\tchr1:1\tM\t0.001\n"
    "site chr1:2 L 0.99999 0.001\nsite chr1:3 P 0.99999 0.001 60 48\nsite chr1:4 P 0.001 0.99999 100 8\nbeta 0.7 0.25 "
    "0.05\n";
inline const QByteArray sampleMaf = "##maf version=1\na score=1\ns ref.chr1 10 5 + 100000 ac-GTN\ns out.7 0 5 + 99 "
                                    "AC-GA-\n\na\ns ref.chr1 99977 3 - 100000 AAC\ns out.7 0 3 + 99 AAG\n"
                                    "s far.1 0 3 + 9 AAA\ns far.2 0 3 + 9 AAA\n";
inline const QByteArray sampleVcf =
    "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\tS1\tS2\n"
    "1\t11\trs1\tA\tG,T\t.\tPASS\tAC=1,1;AN=4;CLNSIG=Benign\tGT:DP\t0/1:3\t./2:4\n";

/// chrM as ACGTNNGG and then A's, in 2bit.
QByteArray sampleTwoBit();
/// One chromosome of random bases.
QByteArray randomTwoBit(const QByteArray& name, int length);
/// The rows chr1 5 6 and chr1 20 30 as an uncompressed bigBed, with names A and B.
QByteArray sampleBigBed();

}
