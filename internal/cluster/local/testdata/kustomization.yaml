generatorOptions: {disableNameSuffixHash: true}
configMapGenerator: [{name: settings, literals: [by=kustomize]}]
