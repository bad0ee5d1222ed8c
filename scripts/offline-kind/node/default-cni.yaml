# kind needs something to create here; the network itself is cni.conflist.
apiVersion: v1
kind: ConfigMap
metadata: {name: static-cni, namespace: kube-system}
