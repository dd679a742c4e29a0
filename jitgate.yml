# The corpus. `jitgate check --jdk JDK` here qualifies a JDK; docs/corpus.md describes it.
cases:
  # Element-wise maps
  - name: maps/add-ints
    source: corpus/maps/AddInts.java
    methods: ["AddInts::kernel"]
    min_jdk: 8
  - name: maps/saxpy
    source: corpus/maps/Saxpy.java
    methods: ["Saxpy::kernel"]
    min_jdk: 8
  - name: maps/xor-bytes
    source: corpus/maps/XorBytes.java
    methods: ["XorBytes::kernel"]
    min_jdk: 8
  - name: maps/and-not-words
    source: corpus/maps/AndNotWords.java
    methods: ["AndNotWords::kernel"]
    min_jdk: 8
  - name: maps/magnitudes
    source: corpus/maps/Magnitudes.java
    methods: ["Magnitudes::kernel"]
    min_jdk: 8
  - name: maps/dequantize
    source: corpus/maps/Dequantize.java
    methods: ["Dequantize::kernel"]
    min_jdk: 8
  - name: maps/relu
    source: corpus/maps/Relu.java
    methods: ["Relu::kernel"]
    min_jdk: 8
  - name: maps/swap-red-blue
    source: corpus/maps/SwapRedBlue.java
    methods: ["SwapRedBlue::kernel"]
    min_jdk: 8
  # Reductions
  - name: reductions/dot-ints
    source: corpus/reductions/DotInts.java
    methods: ["DotInts::kernel"]
    min_jdk: 8
  - name: reductions/sum-slice
    source: corpus/reductions/SumSlice.java
    methods: ["SumSlice::kernel"]
    min_jdk: 8
  - name: reductions/max-distance
    source: corpus/reductions/MaxDistance.java
    methods: ["MaxDistance::kernel"]
    min_jdk: 8
  - name: reductions/hamming-distance
    source: corpus/reductions/HammingDistance.java
    methods: ["HammingDistance::kernel"]
    min_jdk: 8
  - name: reductions/squared-distance
    source: corpus/reductions/SquaredDistance.java
    methods: ["SquaredDistance::kernel"]
    min_jdk: 8
  - name: reductions/byte-histogram
    source: corpus/reductions/ByteHistogram.java
    methods: ["ByteHistogram::kernel"]
    min_jdk: 8
  # Hashes and checksums
  - name: hashing/fnv1a
    source: corpus/hashing/Fnv1a.java
    methods: ["Fnv1a::kernel"]
    min_jdk: 8
  - name: hashing/murmur-rounds
    source: corpus/hashing/MurmurRounds.java
    methods: ["MurmurRounds::kernel"]
    min_jdk: 8
  - name: hashing/table-crc
    source: corpus/hashing/TableCrc.java
    methods: ["TableCrc::kernel"]
    min_jdk: 8
  - name: hashing/block-crc
    source: corpus/hashing/BlockCrc.java
    methods: ["BlockCrc::kernel"]
    min_jdk: 8
  - name: hashing/array-hash
    source: corpus/hashing/ArrayHash.java
    methods: ["ArrayHash::kernel"]
    min_jdk: 8
  - name: hashing/multiply-fold
    source: corpus/hashing/MultiplyFold.java
    methods: ["MultiplyFold::kernel"]
    min_jdk: 9
  # Encoders and decoders
  - name: codecs/hex-encode
    source: corpus/codecs/HexEncode.java
    methods: ["HexEncode::kernel"]
    min_jdk: 8
  - name: codecs/base64-groups
    source: corpus/codecs/Base64Groups.java
    methods: ["Base64Groups::kernel"]
    min_jdk: 8
  - name: codecs/zig-zag
    source: corpus/codecs/ZigZag.java
    methods: ["ZigZag::kernel"]
    min_jdk: 8
  - name: codecs/varint-encode
    source: corpus/codecs/VarintEncode.java
    methods: ["VarintEncode::kernel"]
    min_jdk: 8
  - name: codecs/delta-decode
    source: corpus/codecs/DeltaDecode.java
    methods: ["DeltaDecode::kernel"]
    min_jdk: 8
  - name: codecs/pack-little-endian
    source: corpus/codecs/PackLittleEndian.java
    methods: ["PackLittleEndian::kernel"]
    min_jdk: 8
  # Parsing
  - name: parsing/sum-decimals
    source: corpus/parsing/SumDecimals.java
    methods: ["SumDecimals::kernel"]
    min_jdk: 8
  - name: parsing/find-line-end
    source: corpus/parsing/FindLineEnd.java
    methods: ["FindLineEnd::kernel"]
    min_jdk: 8
  - name: parsing/csv-fields
    source: corpus/parsing/CsvFields.java
    methods: ["CsvFields::kernel"]
    min_jdk: 8
  - name: parsing/count-tokens
    source: corpus/parsing/CountTokens.java
    methods: ["CountTokens::kernel"]
    min_jdk: 8
  # Strings
  - name: strings/utf8-length
    source: corpus/strings/Utf8Length.java
    methods: ["Utf8Length::kernel"]
    min_jdk: 8
  - name: strings/find-header-end
    source: corpus/strings/FindHeaderEnd.java
    methods: ["FindHeaderEnd::kernel"]
    min_jdk: 8
  - name: strings/count-equal
    source: corpus/strings/CountEqual.java
    methods: ["CountEqual::kernel"]
    min_jdk: 8
  - name: strings/search-sorted
    source: corpus/strings/SearchSorted.java
    methods: ["SearchSorted::kernel"]
    min_jdk: 8
  - name: strings/copy-chars
    source: corpus/strings/CopyChars.java
    methods: ["CopyChars::kernel"]
    min_jdk: 8
  # Heap and direct byte buffers
  - name: buffers/heap-sum-ints
    source: corpus/buffers/HeapSumInts.java
    methods: ["HeapSumInts::kernel"]
    min_jdk: 8
  - name: buffers/heap-put-header
    source: corpus/buffers/HeapPutHeader.java
    methods: ["HeapPutHeader::kernel"]
    min_jdk: 8
  - name: buffers/direct-sum-longs
    source: corpus/buffers/DirectSumLongs.java
    methods: ["DirectSumLongs::kernel"]
    min_jdk: 8
  - name: buffers/direct-unmask
    source: corpus/buffers/DirectUnmask.java
    methods: ["DirectUnmask::kernel"]
    min_jdk: 8
  # VarHandles
  - name: varhandles/view-ascii-check
    source: corpus/varhandles/ViewAsciiCheck.java
    methods: ["ViewAsciiCheck::kernel"]
    min_jdk: 9
  - name: varhandles/view-put-ints
    source: corpus/varhandles/ViewPutInts.java
    methods: ["ViewPutInts::kernel"]
    min_jdk: 9
  - name: varhandles/ring-publish
    source: corpus/varhandles/RingPublish.java
    methods: ["RingPublish::kernel"]
    min_jdk: 9
  - name: varhandles/retain-reference
    source: corpus/varhandles/RetainReference.java
    methods: ["RetainReference::kernel"]
    min_jdk: 9
  # Memory segments
  - name: segments/segment-sum
    source: corpus/segments/SegmentSum.java
    methods: ["SegmentSum::kernel"]
    min_jdk: 22
  - name: segments/segment-scale
    source: corpus/segments/SegmentScale.java
    methods: ["SegmentScale::kernel"]
    min_jdk: 22
  - name: segments/segment-find-zero
    source: corpus/segments/SegmentFindZero.java
    methods: ["SegmentFindZero::kernel"]
    min_jdk: 22
  - name: segments/segment-slice
    source: corpus/segments/SegmentSlice.java
    methods: ["SegmentSlice::kernel"]
    min_jdk: 22
  # Vector API
  - name: vectors/dot-product
    source: corpus/vectors/DotProduct.java
    methods: ["DotProduct::kernel"]
    min_jdk: 17
    jvm_args: [--add-modules=jdk.incubator.vector]
  - name: vectors/clamp-ints
    source: corpus/vectors/ClampInts.java
    methods: ["ClampInts::kernel"]
    min_jdk: 17
    jvm_args: [--add-modules=jdk.incubator.vector]
  - name: vectors/count-byte
    source: corpus/vectors/CountByte.java
    methods: ["CountByte::kernel"]
    min_jdk: 17
    jvm_args: [--add-modules=jdk.incubator.vector]
  - name: vectors/keep-nearest
    source: corpus/vectors/KeepNearest.java
    methods: ["KeepNearest::kernel"]
    min_jdk: 17
    jvm_args: [--add-modules=jdk.incubator.vector]
  - name: vectors/xor-parity
    source: corpus/vectors/XorParity.java
    methods: ["XorParity::kernel"]
    min_jdk: 17
    jvm_args: [--add-modules=jdk.incubator.vector]
  # Escape analysis
  - name: escape/temporary-points
    source: corpus/escape/TemporaryPoints.java
    methods: ["TemporaryPoints::kernel"]
    min_jdk: 8
  - name: escape/list-iteration
    source: corpus/escape/ListIteration.java
    methods: ["ListIteration::kernel"]
    min_jdk: 8
  - name: escape/boxed-argument
    source: corpus/escape/BoxedArgument.java
    methods: ["BoxedArgument::kernel"]
    min_jdk: 8
  - name: escape/capturing-lambda
    source: corpus/escape/CapturingLambda.java
    methods: ["CapturingLambda::kernel"]
    min_jdk: 8
  - name: escape/result-pair
    source: corpus/escape/ResultPair.java
    methods: ["ResultPair::kernel"]
    min_jdk: 8
  # Locks and atomics
  - name: locks/synchronized-counter
    source: corpus/locks/SynchronizedCounter.java
    methods: ["SynchronizedCounter::kernel"]
    min_jdk: 8
  - name: locks/elided-lock
    source: corpus/locks/ElidedLock.java
    methods: ["ElidedLock::kernel"]
    min_jdk: 8
  - name: locks/nested-lock
    source: corpus/locks/NestedLock.java
    methods: ["NestedLock::kernel"]
    min_jdk: 8
  - name: locks/atomic-maximum
    source: corpus/locks/AtomicMaximum.java
    methods: ["AtomicMaximum::kernel"]
    min_jdk: 8
  - name: locks/reentrant-update
    source: corpus/locks/ReentrantUpdate.java
    methods: ["ReentrantUpdate::kernel"]
    min_jdk: 8
  # Collections
  - name: collections/map-lookup
    source: corpus/collections/MapLookup.java
    methods: ["MapLookup::kernel"]
    min_jdk: 8
  - name: collections/linear-probe
    source: corpus/collections/LinearProbe.java
    methods: ["LinearProbe::kernel"]
    min_jdk: 8
  - name: collections/set-bit-scan
    source: corpus/collections/SetBitScan.java
    methods: ["SetBitScan::kernel"]
    min_jdk: 8
  - name: collections/insert-at
    source: corpus/collections/InsertAt.java
    methods: ["InsertAt::kernel"]
    min_jdk: 8

  # Canaries: each must trigger its rule when its flags are added, or the rule cannot be trusted
  - name: canaries/lost-vectorization
    source: corpus/canaries/Canary.java
    methods: ["Canary::add"]
    canary:
      rule: lost-vectorization
      jvm_args: ["-XX:-UseSuperWord"]
  - name: canaries/narrower-vectors
    source: corpus/canaries/Canary.java
    methods: ["Canary::add"]
    canary:
      rule: narrower-vectors
      jvm_args: ["-XX:MaxVectorSize=8"]
  - name: canaries/new-bounds-check
    source: corpus/canaries/Canary.java
    methods: ["Canary::hash"]
    canary:
      rule: new-bounds-check
      jvm_args: ["-XX:-UseLoopPredicate", "-XX:-RangeCheckElimination"]
  - name: canaries/lost-inlining
    source: corpus/canaries/Canary.java
    methods: ["Canary::hash"]
    canary:
      rule: lost-inlining
      jvm_args: ["-XX:FreqInlineSize=10", "-XX:MaxInlineSize=10"]
  - name: canaries/lost-intrinsic
    source: corpus/canaries/Canary.java
    methods: ["Canary::bits"]
    canary:
      rule: lost-intrinsic
      jvm_args: ["-XX:-UsePopCountInstruction"]
  - name: canaries/new-allocation
    source: corpus/canaries/Canary.java
    methods: ["Canary::pair"]
    canary:
      rule: new-allocation
      jvm_args: ["-XX:-DoEscapeAnalysis"]
  - name: canaries/new-lock
    source: corpus/canaries/Canary.java
    methods: ["Canary::pair"]
    canary:
      rule: new-lock
      jvm_args: ["-XX:-DoEscapeAnalysis"]
  - name: canaries/not-compiled
    source: corpus/canaries/Canary.java
    methods: ["Canary::add"]
    canary:
      rule: not-compiled
      jvm_args: ["-XX:TieredStopAtLevel=1"]
  - name: canaries/more-spills
    source: corpus/canaries/Canary.java
    methods: ["Canary::fold"]
    canary:
      rule: more-spills
      jvm_args: ["-Dcrowded=true"]
  - name: canaries/less-unrolling
    source: corpus/canaries/Canary.java
    methods: ["Canary::hash"]
    canary:
      rule: less-unrolling
      jvm_args: ["-XX:LoopUnrollLimit=1"]
  - name: canaries/code-growth
    source: corpus/canaries/Canary.java
    methods: ["Canary::fold"]
    canary:
      rule: code-growth
      jvm_args: ["-Dcrowded=true"]
