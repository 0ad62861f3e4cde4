import Examples
import RefoldCLI

Refold.main(bundledFeatures)
