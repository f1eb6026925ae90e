import { type Client, destroys, publishes, reveals } from './client.ts';

export const KUBECTL_VALUED =
  '-n --namespace --context --kubeconfig --cluster --user -s --server --as --token -o --output -l --selector -f --filename -k -c --container --replicas --grace-period --timeout --request-timeout --image';

export const KUBERNETES: Client[] = [
  {
    names: 'kubectl oc k kubecolor',
    family: 'cluster',
    valued: KUBECTL_VALUED,
    rows: [
      // A controller brings back a pod, and a job is meant to end.
      destroys(
        'cluster resources',
        /^delete (?!(po|pods?|jobs?)[ /])|^delete .*(--all|-A|--all-namespaces)[ =]/,
        ['kubectl -n shop delete pvc data', 'kubectl delete pods --all', 'kubectl delete -f k8s/'],
        ['kubectl delete pod api-0', 'kubectl auth can-i delete ns', 'kubectl delete ns a --dry-run=server'],
      ),
      destroys(
        'pods in production',
        /^delete (?=.*prod).* (-l|--selector)=/,
        ['kubectl delete pod -l app=api -n prod'],
        ['kubectl delete pod -l app=api -n dev'],
      ),
      destroys(
        'running workloads',
        /^(adm )?drain |^scale .*--replicas=0 |^(apply .*--prune|replace .*--force)[ =]/,
        ['kubectl drain node-1', 'kubectl scale deploy api --replicas 0'],
        ['kubectl scale deploy api --replicas=3'],
      ),
      reveals(
        'a Kubernetes secret',
        /^get secrets?[ /].*(-o=?|--output=)(yaml|json|go-template)/,
        ['kubectl get secret db -o yaml', 'kubectl get secrets -ojson'],
        ['kubectl get secrets'],
      ),
      reveals(
        'cluster credentials',
        /^config view .*--(raw|flatten)|^create token |^whoami .*(-t|--show-token) /,
        ['kubectl config view --raw'],
        ['kubectl config view'],
      ),
      publishes(
        'cluster resources',
        /^(apply|rollout (restart|undo)|set image) /,
        ['kubectl apply -f k8s/'],
        ['kubectl rollout status deploy/api'],
      ),
    ],
  },
  {
    names: 'helm helmfile',
    family: 'cluster',
    valued: '-n --namespace --kube-context --kubeconfig -f --values -e --environment -l',
    rows: [
      destroys(
        'a release',
        /^(uninstall|delete|del|un|destroy) /,
        ['helm -n shop delete api', 'helmfile -e prod destroy'],
        ['helm repo remove old', 'helm uninstall api --dry-run'],
      ),
      publishes(
        'a release',
        /^(install|upgrade|rollback|apply|sync|push) /,
        ['helm upgrade --install api ./chart'],
        ['helm list'],
      ),
    ],
  },
  {
    names: 'eksctl kops kubeadm talosctl argocd flux istioctl velero skaffold rosa clusterctl nomad kapp kn',
    family: 'cluster',
    valued: '-n --namespace --name --region --profile --context --server',
    rows: [
      destroys(
        'cluster resources',
        /^(\w+ )?(delete|uninstall|reset|purge) |^(job )?stop /,
        ['eksctl delete cluster --name shop', 'argocd app delete shop', 'flux uninstall', 'nomad job stop api'],
        ['argocd app list'],
      ),
    ],
  },
  {
    names: 'minikube kind k3d',
    family: 'cluster',
    offline: true,
    rows: [
      destroys(
        'a local cluster',
        /^(cluster )?delete (?!.*\b(test|e2e|ci|tmp)\b)/,
        ['minikube delete --all'],
        ['kind delete cluster --name e2e'],
      ),
    ],
  },
];
