cases:
  # Element-wise maps
  - name: maps/add-ints
    source: maps/AddInts.java
    methods: ["AddInts::kernel"]
    min_jdk: 8
  - name: maps/saxpy
    source: maps/Saxpy.java
    methods: ["Saxpy::kernel"]
    min_jdk: 8
  - name: maps/xor-bytes
    source: maps/XorBytes.java
    methods: ["XorBytes::kernel"]
    min_jdk: 8
  - name: maps/and-not-words
    source: maps/AndNotWords.java
    methods: ["AndNotWords::kernel"]
    min_jdk: 8
  - name: maps/magnitudes
    source: maps/Magnitudes.java
    methods: ["Magnitudes::kernel"]
    min_jdk: 8
  - name: maps/dequantize
    source: maps/Dequantize.java
    methods: ["Dequantize::kernel"]
    min_jdk: 8
  - name: maps/relu
    source: maps/Relu.java
    methods: ["Relu::kernel"]
    min_jdk: 8
  - name: maps/swap-red-blue
    source: maps/SwapRedBlue.java
    methods: ["SwapRedBlue::kernel"]
    min_jdk: 8
  # Reductions
  - name: reductions/dot-ints
    source: reductions/DotInts.java
    methods: ["DotInts::kernel"]
    min_jdk: 8
  - name: reductions/sum-slice
    source: reductions/SumSlice.java
    methods: ["SumSlice::kernel"]
    min_jdk: 8
  - name: reductions/max-distance
    source: reductions/MaxDistance.java
    methods: ["MaxDistance::kernel"]
    min_jdk: 8
  - name: reductions/hamming-distance
    source: reductions/HammingDistance.java
    methods: ["HammingDistance::kernel"]
    min_jdk: 8
  - name: reductions/squared-distance
    source: reductions/SquaredDistance.java
    methods: ["SquaredDistance::kernel"]
    min_jdk: 8
  - name: reductions/byte-histogram
    source: reductions/ByteHistogram.java
    methods: ["ByteHistogram::kernel"]
    min_jdk: 8
  # Hashes and checksums
  - name: hashing/fnv1a
    source: hashing/Fnv1a.java
    methods: ["Fnv1a::kernel"]
    min_jdk: 8
  - name: hashing/murmur-rounds
    source: hashing/MurmurRounds.java
    methods: ["MurmurRounds::kernel"]
    min_jdk: 8
  - name: hashing/table-crc
    source: hashing/TableCrc.java
    methods: ["TableCrc::kernel"]
    min_jdk: 8
  - name: hashing/block-crc
    source: hashing/BlockCrc.java
    methods: ["BlockCrc::kernel"]
    min_jdk: 8
  - name: hashing/array-hash
    source: hashing/ArrayHash.java
    methods: ["ArrayHash::kernel"]
    min_jdk: 8
  - name: hashing/multiply-fold
    source: hashing/MultiplyFold.java
    methods: ["MultiplyFold::kernel"]
    min_jdk: 9
  # Encoders and decoders
  - name: codecs/hex-encode
    source: codecs/HexEncode.java
    methods: ["HexEncode::kernel"]
    min_jdk: 8
  - name: codecs/base64-groups
    source: codecs/Base64Groups.java
    methods: ["Base64Groups::kernel"]
    min_jdk: 8
  - name: codecs/zig-zag
    source: codecs/ZigZag.java
    methods: ["ZigZag::kernel"]
    min_jdk: 8
  - name: codecs/varint-encode
    source: codecs/VarintEncode.java
    methods: ["VarintEncode::kernel"]
    min_jdk: 8
  - name: codecs/delta-decode
    source: codecs/DeltaDecode.java
    methods: ["DeltaDecode::kernel"]
    min_jdk: 8
  - name: codecs/pack-little-endian
    source: codecs/PackLittleEndian.java
    methods: ["PackLittleEndian::kernel"]
    min_jdk: 8
  # Parsing
  - name: parsing/sum-decimals
    source: parsing/SumDecimals.java
    methods: ["SumDecimals::kernel"]
    min_jdk: 8
  - name: parsing/find-line-end
    source: parsing/FindLineEnd.java
    methods: ["FindLineEnd::kernel"]
    min_jdk: 8
  - name: parsing/csv-fields
    source: parsing/CsvFields.java
    methods: ["CsvFields::kernel"]
    min_jdk: 8
  - name: parsing/count-tokens
    source: parsing/CountTokens.java
    methods: ["CountTokens::kernel"]
    min_jdk: 8
  # Strings
  - name: strings/utf8-length
    source: strings/Utf8Length.java
    methods: ["Utf8Length::kernel"]
    min_jdk: 8
  - name: strings/find-header-end
    source: strings/FindHeaderEnd.java
    methods: ["FindHeaderEnd::kernel"]
    min_jdk: 8
  - name: strings/count-equal
    source: strings/CountEqual.java
    methods: ["CountEqual::kernel"]
    min_jdk: 8
  - name: strings/search-sorted
    source: strings/SearchSorted.java
    methods: ["SearchSorted::kernel"]
    min_jdk: 8
  - name: strings/copy-chars
    source: strings/CopyChars.java
    methods: ["CopyChars::kernel"]
    min_jdk: 8
  # Heap and direct byte buffers
  - name: buffers/heap-sum-ints
    source: buffers/HeapSumInts.java
    methods: ["HeapSumInts::kernel"]
    min_jdk: 8
  - name: buffers/heap-put-header
    source: buffers/HeapPutHeader.java
    methods: ["HeapPutHeader::kernel"]
    min_jdk: 8
  - name: buffers/direct-sum-longs
    source: buffers/DirectSumLongs.java
    methods: ["DirectSumLongs::kernel"]
    min_jdk: 8
  - name: buffers/direct-unmask
    source: buffers/DirectUnmask.java
    methods: ["DirectUnmask::kernel"]
    min_jdk: 8
  # VarHandles
  - name: varhandles/view-ascii-check
    source: varhandles/ViewAsciiCheck.java
    methods: ["ViewAsciiCheck::kernel"]
    min_jdk: 9
  - name: varhandles/view-put-ints
    source: varhandles/ViewPutInts.java
    methods: ["ViewPutInts::kernel"]
    min_jdk: 9
  - name: varhandles/ring-publish
    source: varhandles/RingPublish.java
    methods: ["RingPublish::kernel"]
    min_jdk: 9
  - name: varhandles/retain-reference
    source: varhandles/RetainReference.java
    methods: ["RetainReference::kernel"]
    min_jdk: 9
  # Memory segments
  - name: segments/segment-sum
    source: segments/SegmentSum.java
    methods: ["SegmentSum::kernel"]
    min_jdk: 22
  - name: segments/segment-scale
    source: segments/SegmentScale.java
    methods: ["SegmentScale::kernel"]
    min_jdk: 22
  - name: segments/segment-find-zero
    source: segments/SegmentFindZero.java
    methods: ["SegmentFindZero::kernel"]
    min_jdk: 22
  - name: segments/segment-slice
    source: segments/SegmentSlice.java
    methods: ["SegmentSlice::kernel"]
    min_jdk: 22
  # Vector API
  - name: vectors/dot-product
    source: vectors/DotProduct.java
    methods: ["DotProduct::kernel"]
    min_jdk: 17
    jvm_args: [--add-modules=jdk.incubator.vector]
  - name: vectors/clamp-ints
    source: vectors/ClampInts.java
    methods: ["ClampInts::kernel"]
    min_jdk: 17
    jvm_args: [--add-modules=jdk.incubator.vector]
  - name: vectors/count-byte
    source: vectors/CountByte.java
    methods: ["CountByte::kernel"]
    min_jdk: 17
    jvm_args: [--add-modules=jdk.incubator.vector]
  - name: vectors/keep-nearest
    source: vectors/KeepNearest.java
    methods: ["KeepNearest::kernel"]
    min_jdk: 17
    jvm_args: [--add-modules=jdk.incubator.vector]
  - name: vectors/xor-parity
    source: vectors/XorParity.java
    methods: ["XorParity::kernel"]
    min_jdk: 17
    jvm_args: [--add-modules=jdk.incubator.vector]
  # Escape analysis
  - name: escape/temporary-points
    source: escape/TemporaryPoints.java
    methods: ["TemporaryPoints::kernel"]
    min_jdk: 8
  - name: escape/list-iteration
    source: escape/ListIteration.java
    methods: ["ListIteration::kernel"]
    min_jdk: 8
  - name: escape/boxed-argument
    source: escape/BoxedArgument.java
    methods: ["BoxedArgument::kernel"]
    min_jdk: 8
  - name: escape/capturing-lambda
    source: escape/CapturingLambda.java
    methods: ["CapturingLambda::kernel"]
    min_jdk: 8
  - name: escape/result-pair
    source: escape/ResultPair.java
    methods: ["ResultPair::kernel"]
    min_jdk: 8
  # Locks and atomics
  - name: locks/synchronized-counter
    source: locks/SynchronizedCounter.java
    methods: ["SynchronizedCounter::kernel"]
    min_jdk: 8
  - name: locks/elided-lock
    source: locks/ElidedLock.java
    methods: ["ElidedLock::kernel"]
    min_jdk: 8
  - name: locks/nested-lock
    source: locks/NestedLock.java
    methods: ["NestedLock::kernel"]
    min_jdk: 8
  - name: locks/atomic-maximum
    source: locks/AtomicMaximum.java
    methods: ["AtomicMaximum::kernel"]
    min_jdk: 8
  - name: locks/reentrant-update
    source: locks/ReentrantUpdate.java
    methods: ["ReentrantUpdate::kernel"]
    min_jdk: 8
  # Collections
  - name: collections/map-lookup
    source: collections/MapLookup.java
    methods: ["MapLookup::kernel"]
    min_jdk: 8
  - name: collections/linear-probe
    source: collections/LinearProbe.java
    methods: ["LinearProbe::kernel"]
    min_jdk: 8
  - name: collections/set-bit-scan
    source: collections/SetBitScan.java
    methods: ["SetBitScan::kernel"]
    min_jdk: 8
  - name: collections/insert-at
    source: collections/InsertAt.java
    methods: ["InsertAt::kernel"]
    min_jdk: 8
